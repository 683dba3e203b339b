// Talks to the server, whose replies are lines of progress and then one of the result.

// Every failure is thrown, with a message for the user.
export async function post(job, body, signal, onProgress = () => {}) {
  let last;
  try {
    for await (const line of lines(await fetch(`page/${job}`, { method: "POST", body: JSON.stringify(body), signal }))) {
      if (line.progress) onProgress(line.progress);
      else last = line;
    }
    if (!last) throw new Error("its reply ended early");
  } catch (error) {
    throw new Error(`The server did not answer (${error.message}). Is tcast serve still running?`);
  }
  if (last.status === 200) return last.result;
  throw new Error((last.result ?? last).errors.map(({ message }) => message.replaceAll("`", "").replace(/[^.?]$/, "$&.")).join(" "));
}

async function* lines(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read()).done; ) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
  if (rest) yield JSON.parse(rest);
}

// Returns a name that the server takes, and the content as it takes it.
export async function readFile(file, suffixes) {
  const plain = file.name.replace(/[^\w .+-]/g, "_").replace(/^\W/, "_").slice(-90).replace(/\.\w+$/, (end) => end.toLowerCase());
  const name = suffixes.some((suffix) => plain.endsWith(`.${suffix}`)) ? plain : `${plain}.txt`;
  if (!name.endsWith(".xlsx")) return [name, await file.text()];
  return [name, btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""))];
}
