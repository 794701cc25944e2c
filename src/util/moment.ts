import { DoctorError } from "./errors.js";

/** In milliseconds. */
export const DAY = 24 * 60 * 60 * 1000;

const MINUTES_IN = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };

export const SINCE_FORMS = "--since needs a commit, a date such as 2026-01-05, or a time ago such as 7d";

/** The time that `7d` (or `m`, `h`, `w`) or an ISO date names. A date without a zone is local. Nothing for other text. */
export function parseMoment(text: string): number | undefined {
  const [, amount, unit] = /^(\d{1,5})([mhdw])$/.exec(text) ?? [];
  if (amount) return Math.max(1000, Date.now() - Number(amount) * MINUTES_IN[unit as keyof typeof MINUTES_IN] * 60_000);
  const [, day, clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  if (!day) return undefined;
  const time = Date.parse(`${day}T${clock}`);
  // JavaScript would take the 30th of February for a day in March.
  if (Number.isNaN(time) || !new Date(day).toISOString().startsWith(day))
    throw new DoctorError(`${text} is not a date`);
  return Math.max(1000, time);
}

const twoDigits = (number: number): string => String(number).padStart(2, "0");

/** In the local time zone, as 2026-01-05. */
export function dayOf(time: number | string): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

export function clockOf(time: number | string): string {
  const date = new Date(time);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}
