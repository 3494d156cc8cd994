import "fake-indexeddb/auto";
import { randomUUID } from "node:crypto";
import { finish } from "../../math/work";
import { csvOf, noise, range } from "../../problem/testing/datasets";
import { Cancelled } from "../../worker/errors";
import { FILE_JOBS } from "../../worker/file-jobs";
import { FIRST_JOBS } from "../../worker/jobs";
import * as laterJobs from "../../worker/jobs/later";
import { Workspace } from "../../worker/workspace";
import { Storage } from "../keeping/storage";
import { createSession } from "../session";

const JOBS = { ...FIRST_JOBS, ...laterJobs };

/** A worker in this thread, whose replies take as long as `wait` says. */
class TestEngine {
  isClosed = false;
  workspace = new Workspace();

  constructor(readonly wait) {}

  fileJob(name, params) {
    const adopt = (dataset) => {
      this.workspace = new Workspace(dataset);
    };
    return this.reply(() => FILE_JOBS[name](params, { adopt, progress() {} }));
  }

  job(name, params) {
    return this.reply(() => finish(JOBS[name]({ workspace: this.workspace, preview() {} }, params)));
  }

  send({ channel, ticket, job, params }) {
    const answer = (result) => this.onReply({ channel, ticket, done: true, progress: 1, ...result });
    if (job)
      this.job(job, params).then(
        (value) => answer({ value }),
        (error) => answer({ error }),
      );
  }

  close() {
    this.isClosed = true;
  }

  async reply(work) {
    await this.wait();
    const value = this.isClosed ? null : await work();
    if (this.isClosed) throw new Cancelled();
    return value;
  }
}

const columnsOf = (names) => Object.fromEntries(names.map((name, seed) => [name, noise(40, seed)]));

const SAMPLE_FILES = {
  london: csvOf(columnsOf(["ws", "wd", "nox", "no2", "o3", "pm10", "so2", "co", "pm25"])),
  seattle: csvOf(columnsOf(["temp_min", "temp_max"])),
};

/** A browser profile. Each reply from a worker or from storage is late by the next of `delays`, in turns of the event loop. */
export function testBrowser(delays = [0]) {
  const database = randomUUID();
  const locks = new Map();
  let asked = 0;
  const wait = async () => {
    for (const _ of range(delays[asked++ % delays.length]))
      await new Promise((resume) => setImmediate(resume));
  };

  /** `memory` is the tab's session storage. */
  async function openTab(memory = { text: null }) {
    const page = { isGone: false };
    // Whatever a page has not yet handed to the browser is lost with it.
    const late = async (work) => {
      await wait();
      return page.isGone ? new Promise(() => {}) : work();
    };
    const storage = new Storage(database);
    for (const method of ["list", "write", "files", "delete"]) {
      const prompt = storage[method].bind(storage);
      storage[method] = (...inputs) => late(() => prompt(...inputs));
    }
    const loseLocks = () => {
      for (const [id, holder] of locks) if (holder === page) locks.delete(id);
    };
    const engines = [];
    const session = createSession({
      storage,
      startWorker: () => engines[engines.push(new TestEngine(wait)) - 1],
      nextFrame: setImmediate,
      fetchSample: (id) => late(() => new File([SAMPLE_FILES[id]], `${id}.csv`)),
      tab: {
        lock: (id) => late(() => (locks.has(id) ? null : locks.set(id, page) && (async () => loseLocks()))),
        recall: () => memory.text,
        remember(text) {
          if (!page.isGone) memory.text = text;
        },
        leaveAddress() {},
        askToPersist() {},
      },
    });
    const { owner, library } = session;
    await owner.open(async () => (await library.lastWork()) ?? library.welcome());
    return {
      ...session,
      engines,
      storage,
      loseLocks,
      duplicate: () => openTab({ ...memory }),
      reload() {
        page.isGone = true;
        loseLocks();
        return openTab(memory);
      },
      rate: () => owner.edition.experiment.runs[0].stages[0].rate,
      setRate(rate) {
        session.runEdits.editRun(0, { stages: [{ rate, epochs: 10 }] });
      },
      pin(label) {
        const { experiment, pins } = owner.edition;
        const setup = { problem: experiment.problem, objective: experiment.objective };
        const result = {
          run: null,
          status: "Exact",
          isOfEarlierReading: false,
          loss: 1,
          scores: { train: null },
        };
        owner.edit({}, [...pins, { label, setup, ...result }]);
      },
      names: async () => (await session.autosaver.list()).map(({ name }) => name),
      preview: () => session.previewer.usePreview.getState().preview,
    };
  }
  return { openTab };
}
