import { checkEnvFile, checkHome, checkIntent, checkToken } from "./checkups.js";
import { readConfig, sourceOf } from "./config.js";
import { checkContexts, checkModels } from "./model-checkups.js";

export async function doctor(): Promise<void> {
  const config = readConfig();
  const [token, models] = await Promise.all([checkToken(config), checkModels(config)]);
  const { application } = token;
  const findings = [
    checkEnvFile(),
    checkHome(config),
    token,
    ...(application ? [checkIntent(application)] : []),
    models,
    ...(models.fix ? [] : await checkContexts(config)),
  ];
  for (const { seen, fix, refused } of findings) {
    console.log(fix ? `FIX  ${seen}\n     ${fix}` : `ok   ${seen}`);
    if (refused) console.log(`     Then set ${sourceOf(refused)} to it.`);
  }
  // A server's admins may have withheld these on purpose, so they fail nothing.
  for (const { server, lacked } of application?.shortfalls ?? [])
    console.log(`note In ${server} the bot's roles lack ${lacked}. Opening the link below again grants them.`);
  if (application) console.log(`\nInvite the bot to a server:\n${application.inviteLink}`);
  if (findings.some(({ fix }) => fix)) process.exitCode = 1;
}
