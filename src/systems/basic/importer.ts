import { abilitiesIn, areScores, looksLikeScore, modifierOf } from "../../game/abilities.js";
import type { Importer } from "../../game/importer.js";
import { signed } from "../../game/notation.js";
import type { Rules } from "../../game/system.js";
import { importText } from "../../text/importing.js";
import { term } from "../../text/terms.js";

/** Three dice give no less. */
const LEAST_SCORE = 3;

/** A stat is added to a roll as it stands, so a score would make every roll a success. */
export const importer: Importer<Rules> = {
  takesTotals: true,
  fit(patch, { givesModifiers }) {
    const abilities = abilitiesIn(patch.stats);
    if (givesModifiers || !areScores(abilities)) return { patch };
    const isMixed = abilities.some(([, value]) => value < LEAST_SCORE);
    const scores = abilities.filter(([, value]) => !isMixed || looksLikeScore(value));
    const [name, best] = scores.reduce((one, other) => (other[1] > one[1] ? other : one));
    const modifier = signed(modifierOf(best));
    const { question, likely, literal } = importText.scores;
    return {
      patch: {
        ...patch,
        stats: { ...patch.stats, ...Object.fromEntries(scores.map(([name, score]) => [name, modifierOf(score)])) },
      },
      question: { text: question(term(name), best, modifier), likely: likely(best, modifier), literal: literal(best) },
    };
  },
};
