// A page that runs cells in a real kernel, and shows their widgets with the controls that Colab uses for anywidget.
// As on Colab, each output has a widget manager of its own, which builds a model only when it is asked for one.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/widgets.css";
import { ServerConnection, SessionManager, KernelManager } from "@jupyterlab/services";
import { Widget } from "@lumino/widgets";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
window.define = (needs, build) => (modules.anywidget = build(...needs.map((name) => modules[name])));
require("./node_modules/anywidget/dist/index.js");

const channels = new Map(); // by the id of the kernel's widget

// Follows one widget's state from the moment that the kernel makes it. It offers what a model needs from a comm.
function channelFor(comm, { state }) {
  const listeners = [];
  comm.onMsg = (message) => {
    if (message.content.data.method === "update") Object.assign(state, message.content.data.state);
    // Colab passes on the data, but not which request it answers.
    for (const listener of listeners) listener({ content: message.content, buffers: message.buffers });
  };
  return {
    state,
    comm_id: comm.commId,
    on_msg: (listener) => listeners.push(listener),
    on_close: (listener) => (comm.onClose = listener),
    close() {},
    send(data, callbacks, _metadata, buffers) {
      const idle = () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
      const request = comm.send(data, {}, buffers).done.then(idle);
      requests.add(request);
      request.finally(() => requests.delete(request));
      return "";
    },
  };
}

class OutputManager extends ManagerBase {
  built = new Map();

  async loadClass(name, module) {
    return modules[module][name];
  }

  get_model(id) {
    if (!this.built.has(id)) {
      const comm = channels.get(id);
      const { _model_name, _model_module, _model_module_version } = comm.state;
      const kind = { model_name: _model_name, model_module: _model_module, model_module_version: _model_module_version };
      this.built.set(id, this.new_model({ ...kind, model_id: id, comm }, structuredClone(comm.state)));
    }
    return this.built.get(id);
  }
}

async function startKernel() {
  const token = new URLSearchParams(location.search).get("token");
  const serverSettings = ServerConnection.makeSettings({ baseUrl: location.origin, token, appendToken: true });
  const sessions = new SessionManager({ serverSettings, kernelManager: new KernelManager({ serverSettings }) });
  const { kernel } = await sessions.startNew({ path: `${Math.random()}.ipynb`, name: "", type: "notebook" });
  kernel.registerCommTarget("jupyter.widget", (comm, { content }) => {
    channels.set(comm.commId, channelFor(comm, content.data));
  });
  kernel.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type === "error" || content.name === "stderr") kernelErrors.push(content.evalue ?? content.text);
  });
  await kernel.info;
  return kernel;
}

const requests = new Set(); // messages that the kernel has not finished with
const kernelErrors = [];
const started = startKernel();

// Runs a cell, shows its widgets, and returns the text of its result.
async function run(code) {
  const [execution, outputs] = [(await started).requestExecute({ code }), []];
  execution.onIOPub = ({ header, content }) => /display_data|execute_result/.test(header.msg_type) && outputs.push(content.data);
  await execution.done;
  for (const output of outputs.filter((each) => WIDGET in each)) {
    const manager = new OutputManager();
    const view = await manager.create_view(await manager.get_model(output[WIDGET].model_id));
    const area = Object.assign(document.createElement("div"), { className: "output" });
    Widget.attach(view.luminoWidget, document.body.appendChild(area));
  }
  return outputs.at(-1)?.["text/plain"];
}

async function untilIdle() {
  do {
    await Promise.all(requests);
    await new Promise((done) => setTimeout(done)); // a model may now send what it held back
  } while (requests.size);
}

// Playwright would wait for ever for a kernel that does not answer.
function withTimeout(action) {
  return (...values) =>
    new Promise((done, fail) => {
      const timer = setTimeout(fail, 120_000, new Error("The kernel did not answer."));
      action(...values).then(done, fail).finally(() => clearTimeout(timer));
    });
}

window.colab = { run: withTimeout(run), untilIdle: withTimeout(untilIdle), kernelErrors };
