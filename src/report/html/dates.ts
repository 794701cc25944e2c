import { dayOf } from "../wording.js";
import { html, type Markup } from "./markup.js";

const MONTHS = "January February March April May June July August September October November December".split(" ");

export const monthOf = (date: Date): string => MONTHS[date.getMonth()] as string;

export function longDay(time: number | string): Markup {
  const date = new Date(time);
  return html`<time datetime="${dayOf(time)}">${date.getDate()} ${monthOf(date)} ${date.getFullYear()}</time>`;
}
