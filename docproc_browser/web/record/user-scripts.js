// Runs the user's JavaScript in the settled page. Each value, or what its promise gives, becomes a field.
import { host, loop, realm } from "../host.js";
import { invokeCallback, queueTask } from "../html/event-loop.js";
import { stringifyJson, then } from "../webidl/intrinsics.js";

async function evaluate(name, source) {
  const value = await host("scripts.evaluate", source, `file:///field-${encodeURIComponent(name)}.js`);
  host("results.value", name, stringifyJson(value) ?? "null");
}

export function runUserScripts(scripts) {
  loop.horizon = loop.now + realm.settings.virtualTime;
  for (let i = 0; i < scripts.length; i++) {
    const run = () =>
      then(evaluate(scripts[i][0], scripts[i][1]), undefined, (error) =>
        host("results.limit", `the script of field ${scripts[i][0]} threw ${error}`),
      );
    queueTask(() => invokeCallback(run, undefined, []));
  }
}
