if (!game.arguments) game.refuse("Say what you try.", "請說明你要嘗試什麼。", "请说明你要尝试什么。");

const stat = game.stat(game.args[0])?.name;

game.roll({ who: "me", dice: stat ? `1d20+${stat}` : "1d20", reason: game.arguments });
