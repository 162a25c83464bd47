import { randomInt } from "node:crypto";

/** Returns a face from 1 to `sides`. */
export type Chance = (sides: number) => number;

/** Every face is equally likely, because `randomInt` has no modulo bias. */
export const cryptoChance: Chance = (sides) => randomInt(sides) + 1;

/** Notes each face in `faces` as it falls. */
export const recording =
  (chance: Chance, faces: number[]): Chance =>
  (sides) => {
    const face = chance(sides);
    faces.push(face);
    return face;
  };

/** Throws the recorded faces again, and then new ones. */
export function replaying(faces: number[], chance: Chance): Chance {
  const left = faces.toReversed();
  return (sides) => Math.min(sides, left.pop() ?? chance(sides));
}
