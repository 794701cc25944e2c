import { HARNESSES } from "./harnesses.js";
import { memoriesOf } from "./memories.js";

export const lettaMemories = (): string[] => memoriesOf(HARNESSES.letta).map(({ dir }) => dir);
export const claudeMemories = (): string[] => memoriesOf(HARNESSES.claude).map(({ dir }) => dir);
