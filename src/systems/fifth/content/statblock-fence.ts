import matter from "gray-matter";
import { z } from "zod";
import type { Steps } from "../../../base/steps.js";

// Obsidian's Fantasy Statblocks plugin keeps a monster as YAML. This file writes it out as the block that it would show.

const FENCE = /^[> ]{0,9}```statblock *\n([^`]{1,20000}(?:`(?!``)[^`]{0,20000}){0,200})(?:```|(?!.))/gms;
const FIELDS = {
  speed: "Speed",
  damage_vulnerabilities: "Damage Vulnerabilities",
  damage_resistances: "Damage Resistances",
  damage_immunities: "Damage Immunities",
  condition_immunities: "Condition Immunities",
  senses: "Senses",
  languages: "Languages",
  cr: "Challenge",
};
const SECTIONS = {
  traits: "Traits",
  actions: "Actions",
  bonus_actions: "Bonus Actions",
  reactions: "Reactions",
  legendary_actions: "Legendary Actions",
};

const words = z.union([z.string(), z.number()]).transform(String).catch("");
const features = z
  .array(z.object({ name: words, desc: words }).catch({ name: "", desc: "" }))
  .max(100)
  .catch([]);
const bonusMap = z.record(z.string(), words);
const bonuses = z
  .union([z.array(bonusMap).max(30), bonusMap.transform((map) => [map])])
  .transform((maps) => maps.flatMap((map) => (map.name ? [[map.name, map.desc]] : Object.entries(map))))
  .transform((pairs) => pairs.map(([name, bonus = ""]) => `${name} ${bonus.replace(/^(?=\d)/, "+")}`).join(", "))
  .catch("");

function blockOf(given: Record<string, unknown>): string | undefined {
  const of = (key: string): string => words.parse(given[key]);
  const field = (label: string, value: string): string[] => (value ? [`**${label}** ${value}`] : []);
  if (!of("name") || !of("ac") || !of("hp")) return undefined;
  const scores = z.array(words).length(6).safeParse(given.stats).data;
  return [
    // A name that ends with its source's initials is spawned without them.
    `## ${of("name").replace(/ \([A-Z][A-Za-z]?[A-Z]+\)$/, "")}`,
    `*${of("size") || "Medium"} ${of("type") || "humanoid"}, ${of("alignment") || "unaligned"}*`,
    ...field("Armor Class", of("ac")),
    ...field("Hit Points", /\dd\d/.test(of("hit_dice")) ? `${of("hp")} (${of("hit_dice")})` : of("hp")),
    ...(scores ? [`|STR|DEX|CON|INT|WIS|CHA|\n|${scores.join("|")}|`] : []),
    ...field("Saving Throws", bonuses.parse(given.saves)),
    ...field("Skills", bonuses.parse(given.skillsaves)),
    ...Object.entries(FIELDS).flatMap(([key, label]) => field(label, of(key))),
    ...Object.entries(SECTIONS).flatMap(([key, heading]) => {
      const lines = features.parse(given[key]).map(({ name, desc }) => (name ? `***${name}.*** ${desc}` : desc));
      return lines.some(Boolean) ? [`### ${heading}`, ...lines] : [];
    }),
    // Any other heading ends the block, so that the note's next paragraph is no part of its last action.
    "## Notes",
  ].join("\n\n");
}

/** Gives a file with each such block written out in its place. */
export function* withFencesWrittenOut(markdown: string): Steps<string> {
  const blocks = new Map<string, string>();
  for (const [fence, yaml = ""] of markdown.matchAll(FENCE)) {
    try {
      // A block may lie in a callout. The plugin takes a link as text, where YAML would take it as a list.
      const plain = yaml.replace(/^(?:> ?)+/gm, "").replace(/\[\[(?:[^[\]|]*\|)?([^[\]|]*)\]\]/g, "$1");
      const block = blockOf(matter(`---\n${plain}\n---`, {}).data);
      if (block) blocks.set(fence, block);
    } catch {
      // What is no YAML is read as the rest of the file is.
    }
    yield;
  }
  return blocks.size ? markdown.replace(FENCE, (fence) => blocks.get(fence) ?? fence) : markdown;
}
