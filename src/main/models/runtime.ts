// Runs prepared graphs. Only workers get here: the runtime is loaded on first use, and a run blocks its thread.
import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import type { ModelName } from '../../shared/contract/models.ts';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import type { Pixels } from '../features/pixels.ts';
import { CATALOGUE, IMAGE_GRAPH, installedFolder } from './catalogue.ts';

/** There is a worker for each core already. */
const ONE_THREAD = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 } as const;

const sessions = new Map<string, InferenceSession>();

export async function loadRuntime() {
  try {
    return await import('onnxruntime-node');
  } catch (error) {
    const reason = toErrorData(error).message.split('\n')[0];
    throw new TesseraError(
      'model-missing',
      `Models cannot run on this computer (${process.platform}, ${process.arch}), because onnxruntime-node does not load: ${reason}`,
    );
  }
}

export interface GraphFile {
  modelsFolder: string;
  model: ModelName;
  file: string;
}

async function openSession({ modelsFolder, model, file }: GraphFile): Promise<InferenceSession> {
  const path = join(installedFolder(modelsFolder, model), file);
  const { InferenceSession } = await loadRuntime();
  try {
    const session = sessions.get(path) ?? (await InferenceSession.create(path, ONE_THREAD));
    sessions.set(path, session);
    return session;
  } catch {
    throw new TesseraError('model-missing', `${CATALOGUE[model].title} is damaged. Remove it and install it again.`);
  }
}

export async function runGraph(
  graph: GraphFile,
  values: Uint8Array | Int32Array,
  shape: number[],
): Promise<Float32Array> {
  const { Tensor } = await loadRuntime();
  const session = await openSession(graph);
  const { output } = await session.run({
    [session.inputNames[0]]: new Tensor(values instanceof Int32Array ? 'int32' : 'uint8', values, shape),
  });
  return output.data as Float32Array;
}

export function embedPicture(modelsFolder: string, model: ModelName, pixels: Pixels): Promise<Float32Array> {
  return runGraph({ modelsFolder, model, file: IMAGE_GRAPH }, pixels.rgb, [1, pixels.height, pixels.width, 3]);
}
