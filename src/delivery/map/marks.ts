import type { MapView } from "../../game/board/board.js";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * Gives each token a mark of its own, in Latin capitals and digits: K for Korg, and G2 for Goblin 2. A name in another
 * script takes a letter from its looks. A mark depends only on the tokens before it, so arrivals change nobody's.
 */
export function marksOf(tokens: Pick<MapView["tokens"][number], "name" | "looks" | "side">[]): string[] {
  const taken = new Set<string>();
  return tokens.map(({ name, looks, side }) => {
    // A character is known by a first name, and a Giant Spider by its noun.
    const words: string[] = name.replace(/^(?:the|an?) |\(.*/gi, "").match(/\p{L}+/gu) ?? [];
    const spelling = [...(side === "foes" ? words.reverse() : words), ...looks, ALPHABET]
      .join("")
      .normalize("NFKD")
      .toUpperCase();
    const letters: string[] = spelling.match(/[A-Z]/g) ?? [];
    const number = /(?<!\d)\d{1,2}$/.exec(name.normalize("NFKC"))?.[0];
    const pairs = (first: string): string[] => letters.slice(1).map((second) => first + second);
    const isFree = (mark: string): boolean => !taken.has(mark);
    const wanted = number ? letters.map((letter) => letter + number) : letters.slice(0, 1);
    const mark = wanted.find(isFree) ?? letters.flatMap(pairs).find(isFree) ?? "";
    taken.add(mark);
    return mark;
  });
}
