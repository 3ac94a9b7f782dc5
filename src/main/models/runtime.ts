// Runs prepared graphs. Only workers get here: the runtime is loaded on first use, and a run blocks its thread.
import { release } from 'node:os';
import { join } from 'node:path';
import type { ModelName } from '../../shared/contract/models.ts';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import type { Pixels } from '../compute/pixels.ts';
import { CATALOGUE, IMAGE_GRAPH, installedFolder, isInstalled, notInstalled } from './catalogue.ts';

/** There is a worker for each core already. */
const ONE_THREAD = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 } as const;

/** What this process has loaded, by path. An idle worker ends, which frees it. */
const loaded = new Map<string, Promise<unknown>>();

/** macOS 14, which the runtime is built for. Electron also runs on 13. */
const MIN_DARWIN_VERSION = 23;

const cannotRun = (reason: string) =>
  new TesseraError('model-missing', `Models cannot run here: ${reason} Searches work by look alone.`);

function whyNotLoaded(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ERR_MODULE_NOT_FOUND') {
    return 'onnxruntime-node was left out when Tessera was installed. Install Tessera again with npm install --ignore-scripts.';
  }
  if (code === 'ERR_DLOPEN_FAILED' && process.platform === 'win32') {
    return `they need Microsoft’s Visual C++ runtime. Install it from https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe, then try again.`;
  }
  return `onnxruntime-node does not load on ${process.platform} ${process.arch} (${toErrorData(error).message.split('\n')[0]}).`;
}

/** The only place that may import the runtime. */
export async function loadRuntime() {
  if (process.platform === 'darwin' && Number.parseInt(release(), 10) < MIN_DARWIN_VERSION) {
    throw cannotRun('they need macOS 14 or later.');
  }
  // Otherwise the runtime keeps a device id and reports to Microsoft. Native code sees a variable only if the main
  // thread has set it, so this must not move to a worker thread.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    return await import('onnxruntime-node');
  } catch (error) {
    throw cannotRun(whyNotLoaded(error));
  }
}

export interface ModelFile {
  modelsFolder: string;
  model: ModelName;
  file: string;
}

export function loadOnce<Part>(
  { modelsFolder, model, file }: ModelFile,
  load: (path: string) => Promise<Part>,
): Promise<Part> {
  const path = join(installedFolder(modelsFolder, model), file);
  if (!loaded.has(path)) {
    const loading = load(path).catch(() => {
      loaded.delete(path);
      if (!isInstalled(modelsFolder, model)) throw notInstalled(model);
      throw new TesseraError('model-missing', `${CATALOGUE[model].title} is damaged. Remove it and install it again.`);
    });
    loaded.set(path, loading);
  }
  return loaded.get(path) as Promise<Part>;
}

export async function runGraph(
  graph: ModelFile,
  values: Uint8Array | Int32Array,
  shape: number[],
): Promise<Float32Array> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const session = await loadOnce(graph, (path) => InferenceSession.create(path, ONE_THREAD));
  const { output } = await session.run({
    [session.inputNames[0]]: new Tensor(values instanceof Int32Array ? 'int32' : 'uint8', values, shape),
  });
  return output.data as Float32Array;
}

export function embedPicture(modelsFolder: string, model: ModelName, pixels: Pixels): Promise<Float32Array> {
  return runGraph({ modelsFolder, model, file: IMAGE_GRAPH }, pixels.rgb, [1, pixels.height, pixels.width, 3]);
}
