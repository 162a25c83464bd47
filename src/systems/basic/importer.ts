import { abilitiesIn, areScores, looksLikeScore, modifierOf } from "../../game/abilities.js";
import type { Importer } from "../../game/importer.js";
import { signed } from "../../game/notation.js";
import type { Rules } from "../../game/system.js";
import { importText } from "../../text/importing.js";
import { term } from "../../text/terms.js";

/** A stat is added to a roll as it stands, so a score would make every roll a success. */
export const importer: Importer<Rules> = {
  takesTotals: true,
  fit(patch, { givesModifiers }) {
    const abilities = abilitiesIn(patch.stats);
    if (givesModifiers || !areScores(abilities)) return { patch };
    // A low number among scores is a poor score, unless no score could be so low or most of the others are low too.
    const likelyScores = abilities.filter(([, value]) => looksLikeScore(value));
    const isMixed = abilities.some(([, value]) => value < 1) || likelyScores.length * 2 <= abilities.length;
    const scores = isMixed ? likelyScores : abilities;
    const [name, best] = scores.reduce((one, other) => (other[1] > one[1] ? other : one));
    const modifier = signed(modifierOf(best));
    const { question, likely, literal, otherwise } = importText.scores;
    return {
      patch: {
        ...patch,
        stats: { ...patch.stats, ...Object.fromEntries(scores.map(([name, score]) => [name, modifierOf(score)])) },
      },
      question: {
        text: question(term(name), best, modifier),
        likely: likely(best, modifier),
        literal: literal(best),
        otherwise: otherwise(best),
      },
    };
  },
};
