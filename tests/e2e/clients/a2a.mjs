// Usage: node a2a.mjs URL TOKEN CASE_JSON. Prints what the official A2A client saw.
import { Role, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

const [url, token, testCase] = process.argv.slice(2);
const options = { serviceParameters: { Authorization: `Bearer ${token}` } };
const client = await new ClientFactory().createFromUrl(url);

const send = (content, returnImmediately) =>
  client.sendMessage(
    {
      message: { messageId: crypto.randomUUID(), role: Role.ROLE_USER, parts: [{ content }] },
      configuration: { returnImmediately },
    },
    options,
  );
const artifact = (task, name) => task.artifacts.find((each) => each.name === name)?.parts[0];

const name = { $case: "text", value: "todo-persistence" };
const byName = await send(name, false);
const byCase = await send({ $case: "data", value: JSON.parse(testCase) }, false);
const started = await send(name, true);
const cancelled = await client.cancelTask({ id: started.id }, options);
const fetched = await client.getTask({ id: byName.id }, options);
const unknown = await client.getTask({ id: "none" }, options).catch((error) => error.name);

console.log(
  JSON.stringify({
    states: [byName, byCase, cancelled, fetched].map((task) => TaskState[task.status.state]),
    results: [fetched, byCase].map((task) => artifact(task, "result").content.value),
    report: artifact(byName, "report")?.content.value.toString(),
    unknown,
  }),
);
