import { z } from "zod";
import { bundledText } from "../../../base/bundled.js";
import { mapSteps, type Steps } from "../../../base/steps.js";
import { capitalised } from "../../../base/strings.js";
import { DEFAULT_CURRENCY, showAmount } from "../../../game/coins.js";
import { LOCALES, type Locale } from "../../../text/language.js";
import { bold, type Line } from "../../../text/rich.js";
import { ABILITIES, type Gear } from "../entries.js";
import { describePower } from "./enforced.js";
import { findGear, gearNames } from "./gear.js";
import { chineseNames, localName, type NameKind } from "./names.js";
import { readPackage } from "./package.js";
import { srdMonsters, srdSpells } from "./srd.js";
import type { Block, Feature } from "./wording.js";

/** An article is what a look-up shows. Its lines are made only then. */
export interface Article {
  kind: NameKind | "rule";
  name: string;
  /** It is also found by these names. */
  aliases: string[];
  title(locale: Locale): string;
  lines(locale: Locale): Line[];
  isOwn?: boolean;
}

function article(kind: NameKind, name: string, lines: Article["lines"], aliases: string[] = []): Article {
  const title = (locale: Locale): string => [...new Set([localName(name, kind)[locale], name])].join(" ");
  return { kind, name, lines, title, aliases: [...aliases, ...chineseNames(name, kind)] };
}

const label = (name: string, locale: Locale): string => capitalised(localName(name, "term")[locale]);

function fieldLines(fields: Record<string, string | number | undefined>, locale: Locale): Line[] {
  return Object.entries(fields).flatMap(([name, value = ""]) => {
    const shown = String(value).replace(/^[; ]+|[; ]+$/g, "");
    return shown ? [[bold(label(name, locale)), ` ${shown}`]] : [];
  });
}

const HEADINGS: Partial<Record<Feature["section"], string>> = {
  action: "actions",
  bonus: "bonus actions",
  reaction: "reactions",
  legendary: "legendary actions",
};

function blockLines({ subtitle, fields, features }: Block, locale: Locale): Line[] {
  const { str, dex, con, int, wis, cha, ...others } = fields;
  const scores = ABILITIES.flatMap((one) => (fields[one] ? `${label(one, locale).toUpperCase()} ${fields[one]}` : []));
  const body = features.flatMap(({ section, name, text }, index): Line[] => {
    const heading = section !== features[index - 1]?.section && HEADINGS[section];
    const line = name ? [bold(`${name}.`), ` ${text}`] : text;
    return heading ? [[bold(`— ${label(heading, locale)} —`)], line] : [line];
  });
  const head = fieldLines({ ...others, abilities: scores.join(" · ") }, locale);
  return [subtitle.replace(/^Level 0 (\w+)/, "$1 cantrip"), ...head, ...body].filter(Boolean);
}

/** "Succubus/Incubus" goes by either part too. */
export function blockArticle(kind: "monster" | "spell", name: string, block: () => Block): Article {
  const parts = name.includes("/") ? name.split("/") : (/^(.+) \((.+)\)$/.exec(name)?.slice(1) ?? []);
  return article(kind, name, (locale) => blockLines(block(), locale), parts);
}

const named = z.object({ name: z.string() }).transform(({ name }) => name);
const paragraphs = z.union([z.array(z.string()), z.string().transform((one) => [one])]).default([]);
const described = z.object({ name: z.string(), desc: paragraphs });

const DEXTERITY_IN_ARMOR = { light: " + DEX", medium: " + DEX (≤ 2)", heavy: "", shield: "" };

export function gearArticle(gear: Gear): Article {
  const { name, price, weapon, armor, plus = 0, power } = gear;
  const properties = [
    ...(weapon ? [weapon.martial ? "martial" : "simple", ...weapon.properties] : []),
    weapon?.versatile && `versatile (${weapon.versatile})`,
    weapon && plus && `+${plus} to hit`,
    armor?.weight,
    armor?.strength && `STR ${armor.strength}`,
    armor?.noisy && "disadvantage on Stealth",
    gear.material,
    gear.modifiers,
    power && describePower(power),
  ];
  return article("gear", name, (locale) => {
    const fields = {
      price: price && showAmount(price, DEFAULT_CURRENCY, locale),
      damage: weapon && `${weapon.damage.dice}${plus ? `+${plus}` : ""} ${localName(weapon.damage.type)[locale]}`,
      range: weapon?.range?.join("/"),
      "armor class":
        armor && `${armor.weight === "shield" ? "+" : ""}${armor.ac + plus}${DEXTERITY_IN_ARMOR[armor.weight]}`,
      properties: properties
        .flatMap((one) =>
          one ? one.replace(/^[a-z -]+?(?= \(|$)/i, (words) => localName(words, "property")[locale]) : [],
        )
        .join(", "),
      charges: gear.charges,
    };
    const text = readPackage("equipment", described).find(
      (item) => item.desc.length && findGear(item.name)?.name === name,
    );
    return [...fieldLines(fields, locale), ...(text?.desc ?? [])];
  });
}

/** The package has these names wrong. */
const MISNAMED: Record<string, string> = {
  "Internal Legacy": "Infernal Legacy",
  "Restless Endurance": "Relentless Endurance",
  "Ki Empowered Strikes": "Ki-Empowered Strikes",
  Nimbus: "Holy Nimbus",
};

/** Turns "Choose: Expertise 1" and "Metamagic: Subtle Spell" into the names that people use. */
function featureName(name: string): string {
  const general = /^(?:Expertise|Dragon Ancestor|Circle of the Land|Flexible Casting)(?=:)/.exec(name)?.[0];
  return MISNAMED[name] ?? general ?? name.replace(/^.*: | \(.*\)$| \d$/g, "");
}

const featureSchema = z.object({
  ...described.shape,
  class: named,
  subclass: z.object({ name: z.string().optional() }),
  level: z.number().optional(),
});
type ClassFeature = z.infer<typeof featureSchema>;
const isOption = ({ name }: ClassFeature): boolean => /^(?!Choose|Channel).*:/.test(name);

function featureArticles(features: ClassFeature[]): Article[] {
  const byName = new Map<string, ClassFeature[]>();
  for (const feature of features) {
    const name = featureName(feature.name);
    byName.set(name, [...(byName.get(name) ?? []), feature]);
  }
  return [...byName].map(([name, all]) =>
    article(
      "feature",
      name,
      (locale) => {
        // A feature comes again at each level that improves it, and its first text tells of them all.
        const firsts = all.filter((one) => one === all.find((other) => other.class === one.class));
        const owner = (one: ClassFeature): string => `${localName(one.class)[locale]} ${one.level ?? ""}`.trim();
        const texts = new Set((name === "Flexible Casting" ? all : firsts).map(({ desc }) => desc.join("\n")));
        const options = features.filter((one) => isOption(one) && `${name}:`.startsWith(one.name.replace(/:.*/, "")));
        const choices = new Set(options.map((one) => localName(one.name.replace(/^.*: /, ""))[locale]));
        const body = [...texts].flatMap((text) => {
          const owners = firsts.filter(({ desc }) => desc.join("\n") === text).map(owner);
          return [owners.length ? [bold(owners.join(", "))] : "", ...text.split("\n")];
        });
        return [...body, [...choices].join(", ")].filter(Boolean);
      },
      name === "Font of Magic" ? ["Sorcery Points", ...chineseNames("Sorcery Points")] : [],
    ),
  );
}

function featuresByLevel(features: ClassFeature[], locale: Locale): Line[] {
  const levels = [...new Set(features.flatMap(({ level }) => level ?? []))].sort((a, b) => a - b);
  return levels.flatMap((level) => {
    const gained = features.filter((one) => one.level === level && !isOption(one));
    const names = new Set(gained.map(({ name }) => localName(featureName(name))[locale]));
    return names.size ? [[bold(`${label("level", locale)} ${level}`), ` ${[...names].join(", ")}`]] : [];
  });
}

const listOf = (names: string[], locale: Locale): string =>
  names.map((name) => localName(name.replace("Skill: ", ""))[locale]).join(", ");

function classArticles(features: ClassFeature[]): Article[] {
  const list = z.array(named);
  const schema = z.object({
    name: z.string(),
    hit_die: z.number(),
    saving_throws: list,
    proficiencies: list,
    subclasses: list,
  });
  const classes = readPackage("classes", schema).map((one) =>
    article("class", one.name, (locale) => [
      ...fieldLines(
        {
          "hit die": `d${one.hit_die}`,
          "saving throws": listOf(one.saving_throws, locale),
          proficiencies: listOf(one.proficiencies, locale),
          subclass: listOf(one.subclasses, locale),
        },
        locale,
      ),
      ...featuresByLevel(
        features.filter((feature) => feature.class === one.name && !feature.subclass.name),
        locale,
      ),
    ]),
  );
  const subclasses = readPackage("subclasses", described.extend({ subclass_flavor: z.string() })).map(
    ({ name, desc, subclass_flavor }) => {
      const own = features.filter(({ subclass }) => subclass.name === name);
      const noun = subclass_flavor.replace(/.* /, "");
      return article("class", name, (locale) => [...desc, ...featuresByLevel(own, locale)], [
        `${noun} of ${name}`,
        `${name} ${noun}`,
      ]);
    },
  );
  return [...classes, ...subclasses];
}

function raceArticles(): Article[] {
  const traits = readPackage("traits", described).map((trait) => ({ ...trait, name: featureName(trait.name) }));
  const schema = described.extend({
    size: z.string().optional(),
    speed: z.number().optional(),
    ability_bonuses: z.array(z.object({ name: z.string(), bonus: z.number() })),
    languages: z.array(named),
    traits: z.array(named).default([]),
    racial_traits: z.array(named).default([]),
  });
  const races = [...readPackage("races", schema), ...readPackage("subraces", schema)].map((race) =>
    article("race", race.name, (locale) => {
      const { size, speed, languages } = race;
      const abilities = race.ability_bonuses
        .map(({ name, bonus }) => `${localName(name)[locale]} +${bonus}`)
        .join(", ");
      const names = [...race.traits, ...race.racial_traits].map(featureName);
      return [
        ...race.desc,
        ...fieldLines({ abilities, size, speed, languages: languages.join(", ") }, locale),
        ...traits
          .filter(({ name }) => names.includes(name))
          .map(({ name, desc }) => [bold(`${localName(name)[locale]}.`), ` ${desc.join(" ")}`]),
      ];
    }),
  );
  return [...races, ...traits.map(({ name, desc }) => article("feature", name, () => desc))];
}

const textArticles = (kind: NameKind, file: string): Article[] =>
  readPackage(file, described).map(({ name, desc }) => article(kind, name, () => desc));

function conditionArticles(): Article[] {
  const conditions = textArticles("effect", "conditions");
  conditions.find(({ name }) => name === "Exhaustion")?.aliases.push("exhausted");
  return [...conditions, article("term", "Conditions", (locale) => conditions.map(({ title }) => title(locale)))];
}

/** Each section of our own page of the basic rules is an article, found by its names in every language. */
function basicRules(): Article[] {
  const sectionsIn = (locale: Locale) =>
    bundledText(`src/systems/fifth/references/basic-rules.${locale}.md`)
      .split(/^## /m)
      .slice(1)
      .map((section) => section.split(/[\r\n]+/).filter(Boolean))
      .map(([heading = "", names = "", ...lines]) => ({ heading, names: names.slice(5, -4).split(", "), lines }));
  const pages = Object.fromEntries(LOCALES.map((locale) => [locale, sectionsIn(locale)]));
  return (pages.en ?? []).map(({ heading }, index) => ({
    kind: "rule",
    name: heading,
    aliases: Object.values(pages).flatMap((page) => [page[index]?.heading ?? [], page[index]?.names ?? []].flat()),
    title: (locale) => pages[locale]?.[index]?.heading ?? heading,
    lines: (locale) => pages[locale]?.[index]?.lines ?? [],
  }));
}

/** Lists everything that is built in. Among articles of one name, the likeliest to be meant comes first. */
export function* builtInArticles(): Steps<Article[]> {
  const features = readPackage("features", featureSchema);
  const shelves = [
    conditionArticles,
    () => srdSpells().map(({ name, block }) => blockArticle("spell", name, block)),
    () => classArticles(features),
    basicRules,
    raceArticles,
    () => featureArticles(features),
    () => srdMonsters().map(({ name, block }) => blockArticle("monster", name, block)),
    () =>
      gearNames()
        .flatMap((name) => findGear(name) ?? [])
        .map(gearArticle),
    () => [...textArticles("term", "skills"), ...textArticles("term", "weaponProperties")],
  ];
  yield;
  return (yield* mapSteps(shelves, (shelf) => shelf())).flat();
}
