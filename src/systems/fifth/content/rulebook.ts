import { mapSteps } from "../../../base/steps.js";
import { thingKey } from "../../../game/names.js";
import type { Rulebook } from "../../../game/rulebook.js";
import { text } from "../../../text/language.js";
import type { Content } from "../entries.js";
import { FEATURES } from "../rows/features.js";
import { type Article, blockArticle } from "./articles.js";
import { listEntry, listFeature } from "./enforced.js";
import { findPieces, type Piece, readPieces } from "./homebrew.js";
import { libraryOf, warmUp } from "./library.js";
import { lookUp } from "./lookup.js";
import { englishName } from "./names.js";

/** The pieces stay beside what was read of them, because a look-up shows an entry as its author worded it. */
type OwnContent = Content & { pieces: Piece[] };

function articleOf(piece: Piece): Article {
  if (piece.kind !== "effect") return { ...blockArticle(piece.kind, piece.block.name, () => piece.block), isOwn: true };
  const { effect: name = "", ...cells } = piece.row;
  const lines = () => Object.values(cells).filter(Boolean);
  return { kind: "effect", name, aliases: [], title: () => name, lines, isOwn: true };
}

const SOURCE = "System Reference Document 5.1";
const LICENCE = "CC BY 4.0 (creativecommons.org/licenses/by/4.0)";

export const rulebook: Rulebook = {
  credit: text(
    `Based on the ${SOURCE} (SRD 5.1) by Wizards of the Coast LLC, under ${LICENCE}.`,
    `取材自 Wizards of the Coast LLC 的 ${SOURCE}（SRD 5.1），依 ${LICENCE} 授權。`,
    `取材自 Wizards of the Coast LLC 的 ${SOURCE}（SRD 5.1），依 ${LICENCE} 授权。`,
  ),

  *extract({ name, text, isPublic }) {
    return (yield* findPieces(name, text)).map((piece): Piece => ({ ...piece, isPublic }));
  },

  *read(pieces: Piece[], report) {
    yield* warmUp();
    return { ...(yield* readPieces(pieces, report)), pieces };
  },

  merge: (layers: OwnContent[]): OwnContent => ({
    monsters: layers.flatMap(({ monsters }) => monsters),
    spells: layers.flatMap(({ spells }) => spells),
    effects: layers.flatMap(({ effects }) => effects),
    pieces: layers.flatMap(({ pieces }) => pieces),
  }),

  *lookUp(query, content: OwnContent | undefined, reader) {
    const pieces = (content?.pieces ?? []).filter(({ isPublic }) => isPublic || reader.isDm);
    return yield* lookUp(query, yield* mapSteps(pieces, articleOf), reader);
  },

  list(content, name) {
    const library = libraryOf({ content });
    const [monsters, spells] = name ? [[name], [name]] : [library.names("monster"), library.names("spell")];
    const main = [...monsters.map(library.monster), ...spells.map(library.spell)].filter(
      (entry) => entry !== undefined,
    );
    if (!name || main.length) return main.map((entry) => listEntry(entry, library));
    const features = FEATURES.filter((feature) => thingKey(feature.name) === thingKey(englishName(name)));
    const other = library.gear(name) ?? library.effect(name);
    if (features[0]) return [listFeature(features[0].name, features, library)];
    return other ? [listEntry(other, library)] : [];
  },
};
