import { z } from "zod";

const upTo = (most, least = 0) => z.string().min(least).max(most);
const distinct = (values) => new Set(values).size === values.length;

const button = z.looseObject({
  type: z.literal(2),
  style: z.int().min(1).max(4),
  label: upTo(80, 1),
  custom_id: upTo(100, 1),
});
const menu = z.looseObject({
  type: z.literal(3),
  custom_id: upTo(100, 1),
  placeholder: upTo(150).optional(),
  options: z
    .array(z.looseObject({ label: upTo(100, 1), value: upTo(100, 1) }))
    .min(1)
    .max(25)
    .refine((options) => distinct(options.map(({ value }) => value)), "a menu's value used twice"),
});
const row = z.looseObject({
  type: z.literal(1),
  components: z.union([z.array(button).min(1).max(5), z.tuple([menu])]),
});
const embed = z
  .looseObject({ title: upTo(256).optional(), description: upTo(4096).optional() })
  .refine((one) => one.title || one.description, "empty embed");

export const messageRules = z
  .looseObject({
    content: upTo(2000),
    embeds: z.array(embed).max(10),
    components: z.array(row).max(5),
    attachments: z.array(z.looseObject({ size: z.int().max(10 * 2 ** 20) })).max(10),
  })
  .refine((m) => m.content.trim() || m.embeds.length || m.attachments.length, "empty message")
  .refine(
    (m) =>
      m.embeds.every(
        ({ image }) => !image || m.attachments.some((file) => image.url === `attachment://${file.filename}`),
      ),
    "an embed's image is not among the message's files",
  )
  .refine(
    (m) => m.embeds.map((one) => `${one.title ?? ""}${one.description ?? ""}`).join("").length <= 6000,
    "embeds over 6,000 characters",
  )
  .refine(
    (m) => distinct(m.components.flatMap((row) => row.components.map((part) => part.custom_id))),
    "custom_id used twice",
  );

export const writeRules = z.looseObject({
  nonce: upTo(25).optional(),
  allowed_mentions: z.looseObject({ parse: z.tuple([]) }, "every write must forbid pings"),
});

const commandName = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((name) => name === name.toLowerCase(), "names are lower case");
const named = (item, most) =>
  z
    .array(item)
    .max(most)
    .refine((list) => distinct(list.map(({ name }) => name)), "name used twice")
    .refine(
      (list) => list.every((one, i) => !one.required || !i || list[i - 1].required),
      "required options come first",
    );
const described = z.looseObject({
  name: commandName,
  name_localizations: z.record(z.string(), commandName).optional(),
  description: upTo(100, 1),
  description_localizations: z.record(z.string(), upTo(100, 1)).optional(),
  choices: z.array(z.unknown()).max(25).optional(),
  get options() {
    return named(described, 25).optional();
  },
});
export const commandRules = named(z.union([z.looseObject({ type: z.literal(3), name: upTo(32, 1) }), described]), 100);

export const modalRules = z.looseObject({
  custom_id: upTo(100, 1),
  title: upTo(45, 1),
  components: z
    .array(
      z.looseObject({
        type: z.literal(18),
        label: upTo(45, 1),
        component: z.looseObject({ custom_id: upTo(100, 1), value: upTo(4000, 1).optional() }),
      }),
    )
    .min(1)
    .max(5),
});

export const suggestionRules = z
  .array(z.looseObject({ name: upTo(100, 1), value: z.union([upTo(100), z.number()]) }))
  .max(25);
export const threadRules = z.looseObject({ name: upTo(100, 1) });

/** Fifty requests a second in all, and five sends and five edits in five seconds for each channel. */
export class RateLimits {
  #windows = new Map();

  #use(key, limit, ms) {
    const now = Date.now();
    const window = this.#windows.get(key)?.ends > now ? this.#windows.get(key) : { ends: now + ms, left: limit };
    this.#windows.set(key, window);
    return { remaining: --window.left, seconds: (window.ends - now) / 1000 };
  }

  /** The headers for a request. They hold `retry-after` if it is over a limit. */
  headers(method, path) {
    if (/^\/(interactions|webhooks)\//.test(path)) return {};
    const global = this.#use("global", 50, 1000);
    if (global.remaining < 0) return { "retry-after": global.seconds, "x-ratelimit-global": "true" };
    const channel = /^\/channels\/(\d+)\/messages(\/\d+)?$/.exec(path)?.[1];
    if (!channel || method === "GET") return {};
    const { remaining, seconds } = this.#use(`${method} ${channel}`, 5, 5000);
    const headers = {
      "x-ratelimit-bucket": method,
      "x-ratelimit-limit": 5,
      "x-ratelimit-remaining": Math.max(0, remaining),
      "x-ratelimit-reset-after": seconds,
    };
    return remaining < 0 ? { ...headers, "retry-after": seconds } : headers;
  }
}
