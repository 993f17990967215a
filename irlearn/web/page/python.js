// The page's one Python, which starts when it is first called:
//
//   const value = await python.call("irlearn.web.session:check", { cell, typed }, { signal });
//
// Arguments go by name, as JSON, and so does the value. A call rejects with an Error that a reader
// may be shown. Aborting `signal` ends even an endless loop: Python starts afresh for the next call.

class Python {
  #worker = null;
  #turn = Promise.resolve(); // calls run one at a time, in order
  #preparations = [];

  // `next()` gives a call, as [name, arguments], that must be made again whenever Python restarts.
  prepare(next) {
    this.#preparations.push(next);
  }

  // `onRun` is called when the waiting is over and the function itself begins.
  call(name, args = {}, { signal, onRun } = {}) {
    const result = this.#turn.then(async () => {
      if (!this.#worker) await this.#start();
      onRun?.();
      return this.#ask([name, args], signal);
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async #start() {
    try {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      await this.#ask();
      for (const next of this.#preparations) await this.#ask(next());
    } catch (error) {
      this.#end();
      throw new Error(`Python could not start: ${error.message.replace(/\.$/, "")}.`);
    }
  }

  #ask(request, signal) {
    signal?.throwIfAborted();
    const answered = new AbortController();
    return new Promise((resolve, reject) => {
      const end = (reason) => {
        this.#end();
        reject(reason);
      };
      signal?.addEventListener("abort", () => end(signal.reason), { signal: answered.signal });
      this.#worker.onerror = (event) => end(new Error(event.message || "its script could not be loaded"));
      this.#worker.onmessage = ({ data }) => {
        const reply = JSON.parse(data);
        if ("broken" in reply) end(new Error(reply.broken));
        else if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value);
      };
      if (request) this.#worker.postMessage(JSON.stringify(request));
    }).finally(() => answered.abort());
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

export const python = new Python();
