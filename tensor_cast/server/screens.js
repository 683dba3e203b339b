// The screens. Each has its form, its first values, and the request that its values make.
// A value's name is a path, such as offers.0.device.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

const LABELS = {
  model: ["Model"],
  device: ["Device"],
  num_devices: ["Number of devices"],
  workload: ["Kind of requests", "Without one, 1,024 tokens in and 256 out"],
  concurrency: ["Users at once", "Also called concurrency"],
  request_rate: ["Requests a second", "Or new conversations, for chats and agents"],
  from_command: ["Launch line", "Of vLLM, SGLang or TensorRT-LLM. Other settings override it."],
  input_len: ["Tokens in a prompt"],
  output_len: ["Tokens in a reply"],
  allow_formats: ["Formats that it may change to", "Such as fp8. They alter the model's output"],
  method: ["What is trained", "Every weight, or adapters on 16-bit (lora) or 4-bit (qlora) weights"],
  seq_len: ["Tokens in a sequence"],
  global_batch: ["Sequences in a step", "Also called the global batch"],
  train_tokens: ["Tokens in the whole run", "Such as 1e9, for its days and cost"],
  max_ttft_ms: ["Mean wait for a reply, at most (ms)", "Time to first token, TTFT"],
  max_tpot_ms: ["Mean pace of a reply, at most (ms)", "Time per output token, TPOT. To limit the slowest users too, give a percentile under More settings"],
};
const FIGURES = {
  "memory/capacity_gib": "Memory (GiB)",
  "memory/bandwidth_gb_s": "Memory speed (GB/s)",
  "compute/matrix_tflops/bf16": "16-bit arithmetic (TFLOP/s)",
  "compute/matrix_tflops/fp8": "8-bit arithmetic (TFLOP/s)",
  power_w: "Power (W)",
};
const HINTS = { ...Object.fromEntries(["growth", "headroom", "spare_share", "confidence"].map((key) => [key, "0.2 is 20%"])), pue: "The building's power over that of its servers" };
const MODEL = "Qwen/Qwen3-32B";
const OFFERS = { "offers.0.device": "H100", "offers.0.price": "3", "offers.1.device": "H200", "offers.1.price": "3.8", currency: "USD" };

export function flat(value, path = "") {
  if (value === null || value === "") return {};
  if (typeof value !== "object" || (Array.isArray(value) && typeof value[0] !== "object")) return { [path]: [value].flat().join(", ") };
  return Object.assign({}, ...Object.entries(value).map(([key, inner]) => flat(inner, path ? `${path}.${key}` : key)));
}

function rowsOf(values, part) {
  const rows = new Map();
  for (const [name, value] of Object.entries(values)) {
    const [own, index, key] = name.split(".");
    if (own === part) rows.set(index, { ...rows.get(index), [key]: value });
  }
  return [...rows.values()];
}

function plain(values) {
  const { config, ...fields } = Object.fromEntries(Object.entries(values).filter(([name]) => !name.includes(".") && !(name in FIGURES)));
  return config && fields.model === "config.json" ? { ...fields, files: { "config.json": config } } : fields;
}

// Such rows become keys, of which the server would see only the last.
function refuseRepeats(values, pattern) {
  const entries = Object.entries(values).filter(([name]) => pattern.test(name));
  const repeat = entries.find(([, value], index) => entries.findIndex(([, other]) => other.trim() === value.trim()) < index);
  if (repeat) throw { field: repeat[0], message: `${repeat[1]} is also in an earlier row; choose another.` };
}

function withOffers(values) {
  const offers = rowsOf(values, "offers").filter((offer) => offer.device);
  refuseRepeats(values, /^offers\.\d+\.device$/);
  const unpriced = Object.keys(values).filter((name) => name.endsWith(".device")).map((name) => name.replace("device", "price")).find((name) => !(values[name] > 0));
  if (unpriced && offers.some((offer) => offer.price)) throw { field: unpriced, message: "Give each device a price above 0, or leave all of them blank." };
  const prices = offers.filter((offer) => offer.price).map((offer) => [offer.device, offer.price]);
  return { ...plain(values), device: offers.map((offer) => offer.device), price_per_hour: prices.length ? Object.fromEntries(prices) : null };
}

// `known` has the schema, the choices and the devices. `page` lets a form change its values and ask the server.
export function screensOf(known, page) {
  const devices = known.devices.filter((device) => !device.made_up);
  const choices = { device: devices.map((device) => device.name), workload: ["", ...known.workloads], method: ["full", "lora", "qlora"] };

  function input(name, label, hint, options = choices[name.split(".").at(-1)]) {
    const value = page.values[name] ?? "";
    const control = options
      ? element("select", { name }, [...new Set([...options, value])].map((each) => new Option(each, each, false, each === value)))
      : element(name === "from_command" ? "textarea" : "input", { name, value, autocomplete: "off", spellcheck: false });
    if (/(^|[._])model$/.test(name)) control.setAttribute("list", "models");
    return element("label", {}, label, hint && element("small", {}, hint), control);
  }
  const main = (...names) => names.map((name) => input(name, ...LABELS[name]));
  const button = (text, onclick, ariaLabel = null) => element("button", { type: "button", onclick, ariaLabel }, text);
  const folded = (title, children, open = false) => element("details", { open }, element("summary", {}, title), children);
  const upload = (label, accept, use) =>
    element("label", {}, label, element("input", { type: "file", accept, onchange: ({ target }) => target.files[0] && use(target.files[0], target) }));

  // These files are too long for the address, which holds only their names.
  const uploads = new Map();
  function kept(name, label, hint, replaced = []) {
    const without = (names) => Object.fromEntries(Object.entries(page.values).filter(([each]) => !names.includes(each)));
    const use = async (file) => {
      uploads.set(file.name, await file.text());
      page.load({ ...without(replaced), [name]: file.name });
    };
    if (!page.values[name]) return upload([label, element("small", {}, hint)], "", use);
    const shown = element("label", {}, label, element("input", { name, value: page.values[name], readOnly: true }));
    return element("div", { className: "row" }, shown, button("✕", () => page.load(without([name])), "Remove this file"));
  }

  function rows(part, noun, draw) {
    const all = rowsOf(page.values, part);
    const set = (kept) => page.load({ ...Object.fromEntries(Object.entries(page.values).filter(([name]) => !name.startsWith(`${part}.`))), ...flat(kept, part) });
    const remove = (index) => button("✕", () => set(rowsOf(page.values, part).toSpliced(index, 1)), `Remove this ${noun}`);
    const add = button(`Add a ${noun}`, () => set([...rowsOf(page.values, part), { ...rowsOf(page.values, part).at(-1), ...(noun === "device" ? {} : { name: `New ${noun}` }) }]));
    return [all.map((row, index) => draw(`${part}.${index}`, row, all.length > 1 && remove(index))), add];
  }

  const offers = () => [
    rows("offers", "device", (path, _, remove) => element("div", { className: "row" }, input(`${path}.device`, "Device"), input(`${path}.price`, "Price an hour"), remove)),
    input("currency", "Currency", "These prices are examples, for one device. Put in your own."),
  ];

  function more(question, shown) {
    const fields = known.schema.paths[`/v1/${question}`].post.requestBody.content["application/json"].schema.properties;
    const groups = new Map();
    for (const [name, field] of Object.entries(fields)) {
      if ([...shown, "files", "set", "from_command", "trace", "trace_model", "time_scale", "columns", "task"].includes(name) || field.group === "detail") continue;
      const kinds = [field, field.anyOf, field.anyOf?.[0].anyOf].flat().filter(Boolean);
      const options = kinds.find((kind) => kind.enum)?.enum ?? (kinds.some((kind) => kind.type === "boolean") ? ["true", "false"].filter((each) => each !== String(field.default)) : undefined);
      const group = field.group;
      groups.set(group, [...(groups.get(group) ?? []), [name, input(name, field.description.replaceAll("`", ""), name, options && ["", ...options])]]);
    }
    const isUsed = (entries) => entries.some(([name]) => page.values[name]);
    const parts = [...groups].map(([group, entries]) => folded(group[0].toUpperCase() + group.slice(1), entries.map(([, control]) => control), isUsed(entries)));
    const config = upload("Or upload a model's config.json", ".json", async (file) => page.load({ ...page.values, model: "config.json", config: await file.text() }));
    return [
      fields.from_command && !shown.includes("from_command") && folded("Paste a launch line", main("from_command"), Boolean(page.values.from_command)),
      folded("More settings", [config, element("input", { type: "hidden", name: "config", value: page.values.config ?? "" }), parts], [...groups.values()].some(isUsed)),
    ];
  }

  function fleetRows(part, noun, title) {
    return rows(part, noun, (path, row, remove) => {
      const keys = new Set([...Object.keys(known.fleet[part]), ...Object.keys(row)]);
      return folded(row[title] ?? noun, [[...keys].map((key) => input(`${path}.${key}`, known.fleet[part][key] ?? key, HINTS[key])), remove]);
    });
  }
  const fleetValues = ({ schema_version, curves, ...parts }) =>
    flat({ ...parts, curves: Object.entries(curves).map(([name, hours]) => ({ name, hours })) });

  async function readFleet(file, control) {
    const name = `fleet.${file.name.split(".").at(-1).toLowerCase()}`;
    const inBase64 = async () => btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
    const read = await page.fetch("forecast", { source: name, files: { [name]: await (name.endsWith(".xlsx") ? inBase64() : file.text()) } }, control);
    if (read) page.load(fleetValues((await read.json())[0]));
  }

  const FIT = ["model", "device", "num_devices", "workload", "concurrency"];
  const TRAIN = [...FIT.slice(0, 3), "method", "seq_len", "global_batch", "train_tokens"];
  const ADVISE = ["request_rate", "input_len", "output_len", "max_ttft_ms", "max_tpot_ms", "num_devices", "allow_formats"];
  const SHARED = ["model", "device", "price_per_hour", "currency", "workload"];
  return {
    fit: {
      title: "Will it fit, and how fast is it?", question: "simulate", isLive: true,
      first: { model: MODEL, device: "H100", num_devices: "2", concurrency: "16" },
      form: () => [main(...FIT), more("simulate", FIT)],
      body: plain,
    },
    hardware: {
      title: "Which hardware?", question: "simulate", isLive: true,
      first: { model: MODEL, num_devices: "2", concurrency: "16", ...OFFERS, "offers.2.device": "MI300X", "offers.2.price": "2.5" },
      form: () => [main("model"), offers(), main(...FIT.slice(2)), more("simulate", [...FIT, ...SHARED])],
      body: withOffers,
    },
    plan: {
      title: "What do I need?", question: "plan", action: "Find plans",
      first: { model: MODEL, request_rate: "10", max_ttft_ms: "1000", max_tpot_ms: "50", ...OFFERS },
      form: () => [main("model", "request_rate", "max_ttft_ms", "max_tpot_ms", "workload"), offers(), more("plan", [...SHARED, "request_rate", "max_ttft_ms", "max_tpot_ms"])],
      body: withOffers,
    },
    advise: {
      title: "I already run a server", question: "advise", action: "Advise",
      first: {
        from_command: `vllm serve ${MODEL} --tensor-parallel-size 2 --max-num-seqs 64`, request_rate: "2", input_len: "2500", output_len: "400",
        max_ttft_ms: "2000", max_tpot_ms: "50", "offers.0.device": "H100", "offers.0.price": "3", currency: "USD",
      },
      form: () => [
        main("from_command"),
        kept("traffic", "Upload its telemetry", "A reply of Prometheus, a CSV of Grafana or dumps of /metrics. It takes the place of the next three.", ["request_rate", "input_len", "output_len"]),
        main(...ADVISE),
        element("p", { className: "note" }, "The first device is the one that it runs on. Any other is tried in its place."),
        offers(),
        kept("engine_profile", "Upload a calibration", "The file that tcast probe or tcast calibrate wrote"),
        more("advise", [...SHARED.slice(1, -1), ...ADVISE, "from_command", "traffic", "engine_profile"]),
      ],
      body(values) {
        const body = withOffers(values);
        for (const field of ["traffic", "engine_profile"].filter((each) => values[each])) {
          if (!uploads.has(values[field])) throw { field, message: `A link does not hold ${values[field]}; upload it again, or remove it.` };
          body.files = { ...body.files, [values[field]]: uploads.get(values[field]) };
        }
        return { ...body, allow_formats: values.allow_formats?.split(/[\s,]+/).filter(Boolean) };
      },
    },
    fleet: {
      title: "The fleet", question: "fleet", action: "Plan the fleet",
      first: fleetValues(known.example),
      form: () => [
        element("p", { className: "note" }, "Which hosts to buy, reserve and rent for all your services. Change this example, whose prices are made up."),
        upload("Or upload your own workbook", ".xlsx,.yaml,.yml,.json", readFleet),
        element("h3", {}, "Services"), fleetRows("services", "service", "name"),
        element("h3", {}, "Hardware and prices"), fleetRows("hardware", "device", "device"),
        folded("Demand by hour", rows("curves", "curve", (path, _, remove) => [input(`${path}.name`, "Curve"), input(`${path}.hours`, "24 or 168 numbers"), remove])),
        folded("Policy", Object.entries(known.fleet.policy).map(([key, heading]) => input(`policy.${key}`, heading, HINTS[key]))),
      ],
      body: (values) => refuseRepeats(values, /^curves\.\d+\.name$/) ?? ({
        source: {
          services: rowsOf(values, "services"),
          hardware: rowsOf(values, "hardware"),
          curves: Object.fromEntries(rowsOf(values, "curves").map(({ name, hours = "" }) => [name, hours.split(/[\s,;]+/).filter(Boolean)])),
          policy: Object.fromEntries(Object.entries(values).filter(([name]) => name.startsWith("policy.")).map(([name, value]) => [name.slice(7), value])),
        },
      }),
    },
    train: {
      title: "Will my training fit?", question: "train", isLive: true,
      first: { model: "Qwen/Qwen3-8B", device: "H100", num_devices: "8", method: "full", seq_len: "4096", global_batch: "64", train_tokens: "1e9" },
      form: () => [main(...TRAIN), more("train", TRAIN)],
      body: plain,
    },
    devices: {
      title: "Devices", question: "simulate", isLive: true,
      first: { device: "H100", "memory/bandwidth_gb_s": "4800", model: MODEL, num_devices: "2", concurrency: "16" },
      form: () => [
        element("p", { className: "note" }, "Change a copy of a device, and see it beside the original. A blank figure stays as it is. All devices are listed below the answer."),
        main("device"), Object.entries(FIGURES).map(([name, label]) => input(name, label)), main("model", ...FIT.slice(2)),
      ],
      refresh(form) {
        const device = devices.find(({ name }) => name === page.values.device);
        for (const name in FIGURES) form.elements[name].placeholder = device?.[name] ?? "";
      },
      body(values) {
        const copy = { schema_version: 1, extends: values.device }, file = `changed ${values.device}.yaml`;
        for (const name of Object.keys(FIGURES).filter((each) => values[each])) {
          const keys = name.split("/"), last = keys.pop();
          keys.reduce((inner, key) => (inner[key] ??= {}), copy)[last] = isNaN(values[name]) ? values[name] : Number(values[name]);
        }
        return { ...plain(values), device: [values.device, file], files: { [file]: JSON.stringify(copy) } };
      },
      further() {
        const cell = (value) => element("td", { className: "number" }, value?.toLocaleString("en", { maximumFractionDigits: 0 }) ?? "");
        const line = (device) => element("tr", {}, element("td", {}, element("a", { href: page.address({ ...page.values, device: device.name }) }, device.name)),
          element("td", {}, device.vendor), Object.keys(FIGURES).map((name) => cell(device[name])), element("td", {}, device["basis/kind"] === "measured" ? "yes" : "no"));
        const headings = ["Device", "Maker", ...Object.values(FIGURES), "Measured"].map((text) => element("th", { className: text.includes("(") ? "number" : "" }, text));
        return element("section", {}, element("h2", {}, "All devices"),
          element("div", { className: "scroll" }, element("table", {}, element("thead", {}, element("tr", {}, headings)), element("tbody", {}, devices.map(line)))),
          element("p", {}, element("a", { href: "v1/devices?format=csv", download: "devices.csv" }, "Download every profile as CSV")));
      },
    },
  };
}
