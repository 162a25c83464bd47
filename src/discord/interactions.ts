import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIGuildInteraction,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIModalSubmitInteraction,
  ApplicationCommandType,
  InteractionType,
  ApplicationCommandOptionType as OptionType,
  PermissionsBitField,
} from "discord.js";
import { LRUCache } from "lru-cache";
import { clip } from "../base/strings.js";
import type { CatchUpTime, Suggestion } from "../commands/command.js";
import type { Arguments } from "../commands/context.js";
import { commandNamed, controlOf, runCommand, runControl, suggest } from "../commands/dispatch.js";
import type { Caller } from "../commands/front-end.js";
import { notice } from "../delivery/post.js";
import type { ServerDirectory } from "../hosting/registry.js";
import type { Table } from "../table/table.js";
import { careText } from "../text/care.js";
import { discordText } from "../text/discord.js";
import { localeOf } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import type { Api } from "./api.js";
import { obstacleIn } from "./failures.js";
import type { Inbox } from "./inbox.js";
import { displayName, withNames } from "./names.js";
import { uploadOf } from "./reading.js";
import { Responder } from "./responder.js";
import { openThread } from "./threads.js";
import type { WhisperThreads } from "./whisper-threads.js";

/** Suggestions cannot be deferred, so a campaign that takes longer than this to open has them at a later key. */
const MAX_WAIT_TO_SUGGEST_MS = 1500;

export class Interactions {
  /** The gateway can deliver an event twice. */
  readonly #seen = new LRUCache<string, true>({ max: 5000 });

  constructor(
    readonly api: Api,
    readonly servers: ServerDirectory,
    readonly inbox: Inbox,
    readonly whispers: WhisperThreads,
    /** These users own the application. */
    readonly hosts: Set<string>,
  ) {}

  async receive(interaction: APIInteraction): Promise<void> {
    if (interaction.type === InteractionType.Ping || this.#seen.has(interaction.id)) return;
    this.#seen.set(interaction.id, true);
    const responder = new Responder(this.api.client.rest, interaction);
    if (!interaction.guild_id || !interaction.member)
      return responder.finish(notice(discordText.serversOnly[localeOf(interaction.locale)]));
    const caller = this.#caller(interaction as APIGuildInteraction, responder);
    const place = { guild_id: caller.server, channel_id: caller.channel };
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const found = await this.#suggest(caller, interaction);
      return responder.offer(found.slice(0, 25).map(({ label, value }) => ({ name: clip(label, 100), value })));
    }
    // A command would show at the table what was done in the thread, or start a campaign there.
    const home = this.whispers.homeOf(place);
    if (home) return responder.finish(notice([careText.onlyTypeHere[caller.locale], " ", { channel: home }]));
    const catchUp = catchUpTimeOf(interaction);
    if (!catchUp) await this.inbox.caughtUp(place);
    // If the campaign cannot be opened, the handler will say why.
    const table = await this.servers
      .server(caller.server)
      ?.open(caller.channel)
      .catch(() => undefined);
    const running = this.#run(interaction, caller, table);
    // No turn starts on a history that is not caught up yet.
    if (catchUp === "meanwhile")
      await table?.scheduler.holdWhile(() => Promise.all([running, this.inbox.caughtUp(place)]));
    await running;
    await Promise.all([
      responder.finish(notice(tableText.done[table?.localeOr(caller.locale) ?? caller.locale])),
      this.inbox.admitNewcomers(place),
    ]);
  }

  async #run(interaction: APIInteraction, caller: Caller, table: Table | undefined): Promise<void> {
    switch (interaction.type) {
      case InteractionType.ApplicationCommand:
        if (interaction.data.type === ApplicationCommandType.ChatInput) {
          const { name, options } = flatten(interaction.data);
          const { resolved } = interaction.data;
          // Mentions become bare names, since a skill takes them as characters: `/pay @ben` pays ben's.
          const resolveMentions = (text: string): string =>
            table ? withNames(this.api.client, table, text, Object.values(resolved?.users ?? {}), "") : text;
          await runCommand(this.servers, caller, name, argumentsOf(options, resolveMentions, resolved));
        } else if (interaction.data.type === ApplicationCommandType.Message) {
          await runCommand(this.servers, caller, interaction.data.name, { message: interaction.data.target_id });
        }
        break;
      case InteractionType.MessageComponent:
        await runControl(
          this.servers,
          caller,
          ("values" in interaction.data && interaction.data.values[0]) || interaction.data.custom_id,
        );
        break;
      case InteractionType.ModalSubmit:
        await runControl(this.servers, caller, interaction.data.custom_id, fieldsOf(interaction));
    }
  }

  async #suggest(caller: Caller, { data }: APIApplicationCommandAutocompleteInteraction): Promise<Suggestion[]> {
    const { name, options } = flatten(data);
    const focused = options.find((option) => "focused" in option && option.focused);
    const { server, channel } = caller;
    const open = async (): Promise<boolean> => {
      if (commandNamed(name).options?.find((option) => option.name === focused?.name)?.quotesPlayers)
        await this.inbox.caughtUp({ guild_id: server, channel_id: channel });
      await this.servers.server(server)?.open(channel);
      return true;
    };
    const overdue = sleep(MAX_WAIT_TO_SUGGEST_MS, false, { ref: false });
    const isReady = await Promise.race([open(), overdue]).catch(() => false);
    return isReady && focused && "value" in focused
      ? suggest(this.servers, caller, name, focused.name, String(focused.value), argumentsOf(options, String))
      : [];
  }

  #caller(interaction: APIGuildInteraction, responder: Responder): Caller {
    const { guild_id: server, member, channel, locale, attachment_size_limit } = interaction;
    const { user } = member;
    const roles = this.api.client.guilds.cache.get(server)?.roles.cache;
    return {
      person: {
        id: user.id,
        name: displayName(user, member),
        manager: new PermissionsBitField(BigInt(member.permissions)).has("ManageGuild"),
        roles: member.roles.flatMap((id) => [id, roles?.get(id)?.name ?? id]),
        host: this.hosts.has(user.id),
      },
      server,
      channel: channel?.id ?? "",
      channelName: channel?.name ?? "",
      locale: localeOf(locale),
      token: interaction.token,
      obstacle: obstacleIn(this.api.client, interaction),
      fileLimit: attachment_size_limit,
      tell: (answer) => responder.tell(answer),
      publish: (post) => responder.publish(post),
      ask: (form) => responder.ask(form),
      dismiss: () => responder.dismiss(),
      working: () => responder.working(),
      progress: (post) => responder.progress(post),
      openBranch: (name) =>
        openThread(this.api, { server, channel: channel ?? refuse(discordText.noThreadsHere) }, name),
      openWhisperThread: channel && this.whispers.opener({ server, channel }, user.id),
    };
  }
}

function catchUpTimeOf({ type, data }: APIInteraction): CatchUpTime | undefined {
  if (type === InteractionType.ApplicationCommand) return commandNamed(flatten(data).name).catchUp;
  return type === InteractionType.MessageComponent ? controlOf(data.custom_id)?.catchUp : undefined;
}

type GivenOption = APIApplicationCommandInteractionDataOption;
type Invocation = { name: string; options?: GivenOption[] };

function flatten({ name, options = [] }: Invocation): Required<Invocation> {
  const [first] = options;
  return first?.type === OptionType.Subcommand
    ? { name: `${name} ${first.name}`, options: first.options ?? [] }
    : { name, options };
}

function argumentsOf(
  options: GivenOption[],
  resolveMentions: (text: string) => string,
  resolved: APIInteractionDataResolved = {},
): Arguments {
  const read = (option: GivenOption): Arguments[string] => {
    if (option.type === OptionType.String) return resolveMentions(String(option.value));
    if (option.type === OptionType.User) {
      const user = resolved.users?.[option.value];
      return user && { id: user.id, name: displayName(user, resolved.members?.[user.id]) };
    }
    if (option.type !== OptionType.Attachment) return "value" in option ? option.value : undefined;
    const attachment = resolved.attachments?.[option.value];
    return attachment && uploadOf(attachment);
  };
  return Object.fromEntries(options.map((option) => [option.name, read(option)]));
}

function fieldsOf({ data }: APIModalSubmitInteraction): Arguments {
  const inputs = data.components.flatMap((row) => ("component" in row ? [row.component] : []));
  return Object.fromEntries(
    inputs.flatMap((input) => ("value" in input ? [[input.custom_id, input.value ?? undefined]] : [])),
  );
}
