import type { Host } from "../hosting/host.js";
import type { Locale } from "../text/language.js";
import { terminalText } from "../text/terminal.js";
import { BranchFolders } from "./branch-folders.js";
import { Session } from "./session.js";

const TICK_MS = 1000;

/** At a terminal one may type on while the DM thinks. Each piped line waits for the answer to the one before. */
async function readLines(session: Session): Promise<void> {
  const { keyboard } = session;
  while (!session.hasQuit) {
    if (!keyboard.interactive) await session.settled();
    const line = await keyboard.next(session.prompt);
    if (line === undefined) break;
    await session.handle(line);
  }
  keyboard.close();
  await session.settled();
}

/** Plays until the input ends and the DM has answered, or until `stopped`. An unfinished turn resumes next time. */
export async function play(
  host: Omit<Host, "adapter">,
  folder: string,
  locale: Locale,
  stopped: Promise<void>,
): Promise<void> {
  const session = new Session(host, new BranchFolders(folder), locale);
  const { keyboard, screen, server, family } = session;
  const interrupted = new Promise<void>((resolve) => {
    keyboard.onInterrupt = () => (session.form ? keyboard.giveUp() : resolve());
    // Nobody reads a closed pipe, so nothing more should be paid for.
    process.stdout.on("error", () => resolve());
  });
  const ticker = setInterval(() => server.tick(), TICK_MS);
  try {
    await server.people.finishErasures();
    await server.open(family.first);
    session.goTo(family.first);
    await Promise.race([readLines(session), interrupted, stopped]);
  } finally {
    clearInterval(ticker);
    keyboard.close();
    server.close();
  }
  if (keyboard.interactive) screen.remark(terminalText.goodbye);
}
