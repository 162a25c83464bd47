import { isAfter, type Message } from "./api.js";

// A proxy bot, such as PluralKit or Tupperbox, deletes a person's message and reposts it through a webhook, without the
// tag that marked it. Nothing but its words ties the repost to its author.

const MAX_TAG_LENGTH = 32;
/** A tag is a few characters, one Latin word, or a name that a mark sets apart, as in `Sir Wren:` and `-wren`. */
const TAG = /^(.{0,3}|[a-z]{1,12}\W?|(\S+ )?\S+ ?[:：\p{S}\p{VS}\p{Pe}-]|[—\p{S}\p{Ps}-] ?\S+)$/iu;
/** Beside words that are this many times as long, anything short counts as a tag. */
const WORDS_PER_TAG = 4;

export interface Line {
  ref: string;
  text: string;
  /** This is the size of the text together with any paste, which is not downloaded. */
  bytes: number;
  hasFiles: boolean;
  at: number;
  /** A webhook's line has a user only if its name is known to be one person's. */
  user?: string;
}

export interface Original extends Line {
  user: string;
  /** Such a line gets only the reposts that fit no other. */
  isUnlikely?: boolean;
}

export type Candidate = Line & { message: Message };

export interface Pair {
  original: Original;
  /** One message can be split among several reposts. */
  reposts: [Candidate, ...Candidate[]];
  tagLength: number;
  /** The reposts fit someone else's line too. */
  isContested?: boolean;
}

function isTag(gap: string, beside: string): boolean {
  const tag = gap.trim();
  return tag.length <= MAX_TAG_LENGTH && (TAG.test(tag) || tag.length * WORDS_PER_TAG <= beside.length);
}

/** Returns the pair, if the first candidate and any that follow it hold all of the original apart from tags. */
function cover(original: Original, [first, ...later]: Candidate[]): Pair | undefined {
  if (!first) return undefined;
  const pair: Pair = { original, reposts: [first], tagLength: Math.abs(original.bytes - first.bytes) };
  const isPaste = first.bytes - Buffer.byteLength(first.text) > MAX_TAG_LENGTH * WORDS_PER_TAG;
  if (isPaste) return pair.tagLength <= MAX_TAG_LENGTH && original.text.includes(first.text) ? pair : undefined;
  if (!first.text) return first.hasFiles && original.hasFiles && isTag(original.text, "") ? pair : undefined;
  let rest = original.text;
  const take = ({ text }: Line): boolean => {
    const start = text ? rest.indexOf(text) : -1;
    if (start < 0 || !isTag(rest.slice(0, start), text)) return false;
    rest = rest.slice(start + text.length);
    return true;
  };
  if (!take(first)) return undefined;
  // Each further part starts a line of its own.
  for (const next of later) if (/^.*\n/.test(rest) && next.ref !== first.ref && take(next)) pair.reposts.push(next);
  const words = pair.reposts.map(({ text }) => text).join("");
  return isTag(rest, words) ? { ...pair, tagLength: original.text.length - words.length } : undefined;
}

const byRef = (a: Line, b: Line): number => Number(BigInt(a.ref) - BigInt(b.ref));
const isOwn = ({ original, reposts }: Pair): number => Number(reposts[0].user === original.user);

function byFit(a: Pair, b: Pair): number {
  const likelier = Number(a.original.isUnlikely ?? false) - Number(b.original.isUnlikely ?? false);
  return likelier || isOwn(b) - isOwn(a) || a.tagLength - b.tagLength || byRef(a.original, b.original);
}

/** Gives each repost to the original that it fits best, among those whose time is within `windowMs` of its own. */
export function pairReposts(originals: Original[], candidates: Candidate[], windowMs: number): Pair[] {
  const inOrder = candidates.toSorted(byRef);
  const possible = originals.flatMap((original) => {
    const near = inOrder.filter(({ ref, at }) => Math.abs(at - original.at) <= windowMs && isAfter(ref, original.ref));
    return near.flatMap((_, start) => cover(original, near.slice(start)) ?? []);
  });
  const taken = new Set<string>();
  return possible.sort(byFit).flatMap((pair) => {
    const { original, reposts } = pair;
    const refs = [original, ...reposts].map(({ ref }) => ref);
    if (refs.some((ref) => taken.has(ref))) return [];
    for (const ref of refs) taken.add(ref);
    const isRival = (other: Pair): boolean =>
      other.reposts[0].ref === reposts[0].ref && other.original.user !== original.user;
    return { ...pair, isContested: possible.some(isRival) };
  });
}
