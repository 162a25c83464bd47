import { requireSheet } from "../../../game/action.js";
import { squaresApart, tokenOf } from "../../../game/board/grid.js";
import { showPurse } from "../../../game/coins.js";
import { foesOf, isFighting } from "../../../game/fight.js";
import type { Sheet } from "../../../game/sheet.js";
import type { ActionContext, TypedVerb } from "../../../game/system.js";
import { formOf, type Order } from "../../../game/verb.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthTypedText } from "../../../text/fifth-typed.js";
import { fightText } from "../../../text/fights.js";
import { inEach, type Locale, type Text } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { typedText } from "../../../text/typed.js";
import { isInShortRest } from "../actions/rest.js";
import { choicesFor } from "../choices.js";
import { testNamed } from "../test-names.js";
import { abilityNamed, listed, pick, shown } from "../words.js";
import { TypedArguments } from "./arguments.js";

const MAX_REPEATS = 10;
const GAME = "g|game";
const INIT = "i|init|initiative";
const GAME_FORMS = "!g lr, !g sr, !g hd, !g hp, !g ss, !g ds, !g coins";
const INIT_FORMS = "!i next, !i list, !i begin, !i end, !i join";

type Read = TypedVerb["read"];

const act = (action: string, input: object, times = 1): Order => ({
  calls: Array.from({ length: times }, () => ({ action, input: { who: "me", ...input } })),
});

function tell(context: ActionContext, words: (locale: Locale) => string): Order {
  const { name } = requireSheet(context, "me");
  return { says: inEach((locale) => `${name}: ${words(locale) || "–"}`) };
}

const namesOn = (context: ActionContext, kind: string): string[] =>
  choicesFor(requireSheet(context, "me"), context.rules, kind);

/** Finds the longest run of words that names a test. "intimidation str" uses another ability. */
function testIn(loose: string[], suffix: string): { what: string; reason: string } {
  for (let length = Math.min(loose.length, 4); length > 0; length--) {
    const words = loose.slice(0, length);
    const ability = length > 1 ? words.find(abilityNamed) : undefined;
    const swapped = ability ? [`${words.filter((word) => word !== ability).join(" ")} (${ability})`] : [];
    const what = [words.join(" "), ...swapped].map((one) => one + suffix).find(testNamed);
    if (what) return { what, reason: loose.slice(length).join(" ") };
  }
  return { what: loose.join(" ") + suffix, reason: "" };
}

const test =
  (form: Text, suffix = ""): Read =>
  (words, context) => {
    const given = new TypedArguments(words, context, form);
    given.allowOnly("adv dis -b -dc -rr -phrase");
    if (!given.name) given.refuse();
    const { what, reason } = testIn(given.loose, suffix);
    const input = { what, edge: given.edge, bonus: given.dice("-b"), dc: given.number("-dc") };
    return act(
      "check",
      { ...input, reason: [reason, ...given.all("-phrase")].join(" ") },
      given.number("-rr", MAX_REPEATS),
    );
  };
const save = test(fifthTypedText.forms.save, " save");

/** With no target named, an attack is at the only foe there is, or the only one in reach. */
function onlyFoe(context: ActionContext): string[] {
  const me = requireSheet(context, "me");
  const foes = foesOf(context, me);
  const isInReach = ({ id }: Sheet): boolean => {
    const [own, theirs] = [me.id, id].map((one) => tokenOf(context.state.fight?.board, one));
    return Boolean(own && theirs && squaresApart(own, theirs) <= 1);
  };
  return [foes, foes.filter(isInReach)].find(({ length }) => length === 1)?.map(({ name }) => name) ?? [];
}

const move =
  (dash?: true): Read =>
  (words) =>
    act("move", {
      to: words.replaceAll('"', "") || refuse(typedText.usage(fifthTypedText.forms.move)),
      dash,
    });

const attack: Read = (words, context) => {
  const [weapons = [], others = []] = ["attack", "use"].map((kind) => namesOn(context, kind));
  if (/^(?:list)?$/i.test(words)) return tell(context, (locale) => listed([...weapons, ...others])[locale]);
  const given = new TypedArguments(words, context, fifthTypedText.forms.attack);
  const { name, edge } = given;
  const isAmong = (names: string[]): boolean =>
    Boolean(
      pick(
        names.map((one) => ({ name: one })),
        name,
      ),
    );
  if (name && !isAmong(weapons) && (isAmong(others) || given.has("-choice"))) {
    given.allowOnly("-t -l -amt -choice");
    const amount = given.number("-amt") ?? given.number("-l");
    return act("use", { what: name, targets: given.all("-t"), amount, choice: given.all("-choice").at(-1) });
  }
  given.allowOnly("adv dis offhand reaction thrown nonlethal smite sneak reckless -t -l -rr -b -d -with");
  if (given.has("-l") && !given.has("smite")) given.refuse();
  const targets = given.has("-t") ? given.all("-t") : onlyFoe(context);
  if (!targets.length) refuse(fifthTypedText.needsTarget(given.form));
  const input = {
    weapon: name || undefined,
    times: given.number("-rr", MAX_REPEATS),
    edge,
    bonus: given.dice("-b"),
    extra: given.dice("-d"),
    with: [
      ...["-with", "thrown", "nonlethal", "reckless"].flatMap((key) => given.all(key)),
      ...(given.has("smite") ? [`divine smite ${given.number("-l", 9) ?? ""}`.trim()] : []),
      ...(given.has("sneak") ? ["ally near"] : []),
    ],
    offhand: given.has("offhand"),
    reaction: given.has("reaction"),
  };
  return { calls: targets.map((target) => ({ action: "attack", input: { who: "me", target, ...input } })) };
};

const cast: Read = (words, context) => {
  if (!words) return tell(context, (locale) => listed(namesOn(context, "spell"))[locale]);
  const given = new TypedArguments(words, context, fifthTypedText.forms.cast);
  given.allowOnly("adv dis ritual -t -at -l -choice -with");
  return act("cast", {
    spell: given.name || given.refuse(),
    targets: given.all("-t"),
    level: given.number("-l", 9),
    edge: given.edge,
    at: given.all("-at").at(-1),
    ritual: given.has("ritual"),
    choice: given.all("-choice").at(-1),
    with: given.all("-with"),
  });
};

/** Taking damage is anyone's own business. A gain is an edit of the sheet, which a GM must agree to. */
const hitPoints: Read = (words, context) => {
  const { hp, maxHp, tempHp } = requireSheet(context, "me");
  if (!words)
    return tell(
      context,
      (locale) => `HP ${hp}/${maxHp}${tempHp ? `, ${sheetText.labels.tempHp[locale]} ${tempHp}` : ""}`,
    );
  if (/^- ?\d[\dd +]*$/i.test(words)) return act("damage", { amount: words.slice(1).trim(), reason: "" });
  const [, sets, number] = /^(set )?\+?(\d{1,6})$/i.exec(words) ?? refuse(typedText.usage("!g hp, !g hp -5, !g hp +5"));
  const wanted = Math.min(maxHp, Number(number) + (sets ? 0 : hp));
  return wanted === hp ? hitPoints("", context) : act("edit", { hp: wanted, reason: "" });
};

const counters =
  (areSlots: boolean): Read =>
  (words, context) => {
    if (words) refuse(fifthTypedText.slotsAreCounted);
    const held = requireSheet(context, "me").resources.filter(({ name }) => /slots \d$/.test(name) === areSlots);
    return tell(context, (locale) =>
      held.map(({ name, left, max }) => `${shown(name)[locale]}: ${left}/${max}`).join(" · "),
    );
  };

const coins: Read = (words, context) => {
  if (!words)
    return tell(context, (locale) => showPurse(requireSheet(context, "me").purse, context.rules.currency, locale));
  if (!/^-[^+]+$/.test(words)) refuse(fifthTypedText.coinsComeFromDm);
  return {
    calls: [{ action: "pay", input: { from: "me", to: "world", amount: words.replaceAll("-", " "), reason: "" } }],
  };
};

const rest = (spellings: string, kind: string): TypedVerb => ({
  form: formOf(GAME, spellings),
  yieldsTo: { skill: "rest", words: kind },
  read(words) {
    if (words && !(kind === "short" && /^\d{1,2}$/.test(words))) refuse(typedText.usage("!g lr, !g sr, !g sr 2"));
    return act("rest", { kind, hit_dice: words ? Number(words) : undefined });
  },
});

const hitDice: Read = (words, context) => {
  if (!/^(?:[1-9]\d?)?$/.test(words)) refuse(typedText.usage("!g hd, !g hd 2"));
  if (!isInShortRest(context, requireSheet(context, "me"))) refuse(fifthText.notResting);
  return act("rest", { kind: "short", hit_dice: Number(words || 1) });
};

const lookUp: Read = (query) => ({
  command: "lookup",
  args: { query: query || refuse(typedText.usage(fifthTypedText.forms.lookUp)) },
});

const join: Read = (_, context) => {
  if (!context.state.fight) refuse(fightText.noFight);
  return isFighting(context, requireSheet(context, "me")) ? { command: "fight" } : act("fight", { step: "start" });
};

/** These steps take no words, so "!i end up in the river" is an ordinary line. */
const step = (spellings: string, read: Read): TypedVerb => ({
  form: new RegExp(`${formOf(INIT, spellings).source}(?=$|\\s+-|\\s+(?:adv|dis)\\b)`, "iu"),
  read: (words, context) => (words ? refuse(typedText.usage(INIT_FORMS)) : read(words, context)),
});

/** These are the commands that players know from Avrae. The first that fits a line is taken. */
export const VERBS: TypedVerb[] = [
  { form: formOf("c|check"), yieldsTo: { skill: "check" }, read: test(fifthTypedText.forms.check) },
  { form: formOf("s|save"), yieldsTo: { skill: "save" }, read: save },
  { form: formOf("a|attack|action"), yieldsTo: { skill: "attack" }, read: attack },
  { form: formOf("cast"), yieldsTo: { skill: "cast" }, read: cast },
  { form: formOf("move|移[動动]"), yieldsTo: { skill: "move" }, read: move() },
  {
    form: formOf("dash|疾走"),
    yieldsTo: { skill: "dash" },
    read: (words, context) => (words ? move(true)(words, context) : act("use", { what: "Dash" })),
  },
  { form: formOf("spell|monster|condition|item"), read: lookUp },
  rest("lr|longrest", "long"),
  rest("sr|shortrest", "short"),
  { form: formOf(GAME, "hd"), read: hitDice },
  { form: formOf(GAME, "hp"), read: hitPoints },
  { form: formOf(GAME, "ss|spellslot"), read: counters(true) },
  { form: /^!cc$/i, read: counters(false) },
  { form: formOf("hp"), read: hitPoints },
  ...[formOf(GAME, "ds|deathsave"), formOf("ds")].map(
    (form): TypedVerb => ({ form, read: (words, context) => save(`death ${words}`, context) }),
  ),
  { form: formOf(GAME, "coins?|coinpurse"), read: coins },
  {
    form: /^!(?:g|game(?=\s*$|\s+(?:thp|status|summary)\b))(?=\s|$)/i,
    read: () => refuse(typedText.usage(GAME_FORMS)),
  },
  step("next|n", () => ({ endsTurn: true })),
  step("list|summary", () => ({ command: "fight" })),
  step("begin", () => ({ command: "fight", args: { step: "start" } })),
  step("end", () => ({ command: "fight", args: { step: "end" } })),
  step("join|cadd", join),
  {
    form: /^!(?:init|i(?=\s*$|\s+(?:madd|add|effect|hp|thp|opt|prev|re|aoo|a)\b))(?=\s|$)/i,
    read: () => refuse(typedText.usage(INIT_FORMS)),
  },
];
