import type { MapView } from "../../game/board/board.js";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * Gives each token a mark of its own, in Latin capitals and digits: K for Korg, OG for an ogre, and G2 for Goblin 2. A
 * name in another script takes letters from its looks. When two want the same mark, the earlier token has it.
 */
export function marksOf(tokens: Pick<MapView["tokens"][number], "name" | "looks" | "side">[]): string[] {
  const taken = new Set<string>();
  const isFree = (mark: string): boolean => !taken.has(mark);
  /** All the goblins share a letter, which no other numbered kind may take. */
  const kinds = new Map<string, string>();
  return tokens.map(({ name, looks, side }) => {
    const [, kind = "", number] = /^(.*?)((?<!\d)\d{1,2})?$/s.exec(name.normalize("NFKD").toUpperCase()) ?? [];
    const words: string[] = kind.replace(/^(?:THE|AN?) |\(.*/g, "").match(/[\p{L}\p{M}]+/gu) ?? [];
    // A character is known by a first name, and a Giant Spider by its noun.
    const spelling = [...(side === "foes" ? words.reverse() : words), ...looks, ALPHABET].join("").toUpperCase();
    const letters = [...new Set(spelling.match(/[A-Z]/g))];
    const letter = kinds.get(kind) ?? letters.find((one) => ![...kinds.values()].includes(one));
    if (number && letter) kinds.set(kind, letter);
    const wanted = number ? letter && letter + number : side === "party" && letters[0];
    const pairs = (first: string): string[] => letters.flatMap((second) => (second === first ? [] : first + second));
    const mark = wanted && isFree(wanted) ? wanted : (letters.flatMap(pairs).find(isFree) ?? "");
    taken.add(mark);
    return mark;
  });
}
