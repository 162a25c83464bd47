if (!game.arguments) game.refuse("Say what you try.", "請說明你要嘗試什麼。", "请说明你要尝试什么。");

// A stat's name may have several words, as "sleight of hand" has, and notation cannot hold those.
const stat = [3, 2, 1].map((count) => game.stat(game.args.slice(0, count).join(" "))).find(Boolean);
const added = stat && (stat.name.includes(" ") ? `${stat.value < 0 ? "" : "+"}${stat.value}` : `+${stat.name}`);

game.roll({ who: "me", dice: `1d20${added ?? ""}`, reason: game.arguments });
