import type { FeaturePower } from "../feature.js";
import { effectsOf } from "./conditions.js";

const WRESTLING = { skill: "athletics", against: ["athletics", "acrobatics"] };

const READY = "When what they wait for has happened, settle their attack or spell as a reaction.";

/** Every creature can do these. */
export const STANDARD_ACTIONS: FeaturePower[] = [
  { name: "Dodge", cost: "action", self: true, effects: [{ name: "dodging", until: "user-start" }] },
  { name: "Dash", cost: "action", self: true, movement: "dash" },
  { name: "Disengage", cost: "action", self: true, effects: [{ name: "disengaged", until: "user-start" }] },
  { name: "Help", cost: "action", forOthers: true, effects: [{ name: "helped", until: "user-start" }] },
  {
    name: "Hide",
    cost: "action",
    self: true,
    contest: { skill: "stealth", against: ["perception"], passive: true },
    effects: [{ name: "hidden", rounds: 10 }],
  },
  { name: "Grapple", cost: "attack", contest: WRESTLING, effects: [{ name: "grappled", escape: true }] },
  { name: "Shove", cost: "attack", contest: WRESTLING, effects: [{ name: "prone" }] },
  {
    name: "Ready",
    cost: "action",
    self: true,
    effects: [{ name: "readied", until: "user-start" }],
    text: READY,
    leftToDm: true,
  },
  { name: "Escape", cost: "action", self: true, movement: "escape" },
  { name: "Stand", cost: "free", self: true, movement: "stand", cures: ["prone"] },
  { name: "Move", cost: "free", self: true, movement: "move" },
  { name: "First aid", cost: "action", contest: { skill: "medicine", against: [] }, stabilises: true },
];

export const EFFECTS = effectsOf({
  dodging: "attacked dis if not-is-incapacitated/is-grappled/is-restrained; save adv if dex not-is-incapacitated",
  disengaged: "",
  readied: "",
  surprised: "cannot act; cannot react; speed none",
  "shield stowed": "",
  helped: "attack adv once; check adv once if not-initiative",
  hidden: "attack adv once; attacked dis",
  concentrating: "",
});
