/** Gives the environment in which a spawned process runs `fault`, which is source code, before each rename. */
function beforeRenames(fault) {
  const source = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const { renameSync } = fs;
    let count = 0;
    fs.renameSync = (from, to) => {
      count++;
      ${fault};
      renameSync(from, to);
    };
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import=data:text/javascript;base64,${Buffer.from(source).toString("base64")}` };
}

export const busyForRenames = (times) =>
  beforeRenames(`if (count <= ${times}) throw Object.assign(new Error("in use"), { code: "EPERM" })`);

export const killedAtRename = (nth) => beforeRenames(`if (count === ${nth}) process.kill(process.pid, "SIGKILL")`);
