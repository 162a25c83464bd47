import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../src/base/package-path.js";
import { COMMANDS, MESSAGE_COMMANDS } from "../src/commands/index.js";

const WHO = { player: "Players", gm: "GMs", host: "The host" };

// After changing a command, `npx vitest run test/docs -u` rewrites the page.
it("keeps the command reference equal to the code", async () => {
  const optionText = ({ name, required, choices, description }) =>
    `${required ? `**\`${name}\`**` : `\`${name}\``}: ${description.en}${choices ? ` (${choices.join(", ")})` : ""}`;
  const rows = COMMANDS.map(
    ({ name, access, description, options = [] }) =>
      `| \`/${name}\` | ${WHO[access] ?? "Anyone"} | ${description.en} | ${options.map(optionText).join("<br>")} |`,
  );
  const page = [
    "# Commands",
    "",
    "These are built in, on Discord and in the terminal. Each of a campaign's [skills](../writing.md), such as `/roll` and",
    "`/rest`, is a command too. Options in bold are required.",
    "",
    "| Command | For | Does | Options |",
    "|---|---|---|---|",
    ...rows,
    "",
    `On a message's Apps menu in Discord: ${MESSAGE_COMMANDS.map(({ name, access }) => `**${name}** (${WHO[access]})`).join(", ")}.`,
    "",
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../docs/reference/commands.md");
});

it("links only to pages and headings that exist", () => {
  const docs = readdirSync(packagePath("docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => join("docs", name))];
  const textOf = (page) => readFileSync(packagePath(page), "utf8");
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});
