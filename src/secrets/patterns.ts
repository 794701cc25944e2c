/** Tools and shared parts for composing regular expressions. */

export const raw = String.raw;

/** A group that matches any of the alternatives, which are separated by white space. */
export function anyOf(alternatives: string): string {
  return `(?:${alternatives.trim().split(/\s+/).join("|")})`;
}

/** Builds a value on first use: most notes need almost none of the tables and patterns. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= build();
    return value;
  };
}

export function pattern(flags: string, source: () => string): () => RegExp {
  return lazy(() => new RegExp(source(), flags));
}

/** Runs a sticky or global expression from an offset. */
export function matchAt(expression: RegExp, text: string, at: number): RegExpExecArray | null {
  expression.lastIndex = at;
  return expression.exec(text);
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Chinese and Japanese script, without their punctuation. */
export const HAN = "\\u3040-\\u9fff";

/** Spaces, and the emphasis, quotes and brackets that may stand around a label or a value. */
export const DECORATION = "[ \\t*_`\"'“”‘’「」【】()（）\\[\\]\\\\]";

/** Signs and words that give a label its value. */
export const ASSIGNS_SIGN = "(?:=>|->|:=|[:=：→—–|]|-(?= ))";
export const ASSIGNS_WORD = "(?:is|was|are|now|still|becomes|became|remains|reads|to|be)";
export const ASSIGNS_CHINESE = "(?:是|为|為|改成了?|换成了?|设成了?|设置成了?|变成了?)";
