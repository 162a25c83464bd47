/** Returns milliseconds since 1970. It is injected wherever the time affects play. */
export type Clock = () => number;

export const DAY_MS = 86_400_000;

export const nextDay = (time: number): number => (Math.floor(time / DAY_MS) + 1) * DAY_MS;

/** Returns the UTC date, such as 2027-01-31. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** A timer cannot wait longer than this, so a far deadline is looked at again on the way. */
export const timerDelay = (ms: number): number => Math.min(ms, 2 ** 31 - 1);
