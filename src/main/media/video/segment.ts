// Converts one segment to H.264 and FLAC. FLAC has no lead-in, so segments that were made apart join without a click.
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { segmentsOf } from '../../../shared/segments.ts';
import { renameWithRetriesSync } from '../../disk/rename.ts';
import { temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { areaOf } from '../size.ts';
import { closeSource, convert, openSource, type Source } from './conversion.ts';

export interface SegmentRequest {
  path: string;
  /** Names the file's content. */
  key: string;
  orientation: number | null;
  index: number;
  outputPath: string;
}

const MAX_PIXELS = 1920 * 1080;
/** Long enough for the player to ask for the next segment. Windows cannot move a file while it is open. */
const KEEP_OPEN_MS = 3000;

/** Going on from the last segment spares decoding again from a key frame. */
const kept = new Map<string, { source: Source; timer: NodeJS.Timeout }>();

function takeKept(key: string): Source | undefined {
  const { source, timer } = kept.get(key) ?? {};
  kept.delete(key);
  clearTimeout(timer);
  return source;
}

function keep(key: string, source: Source): void {
  const release = () => {
    const earlier = takeKept(key);
    if (earlier) void closeSource(earlier);
  };
  release();
  kept.set(key, { source, timer: setTimeout(release, KEEP_OPEN_MS).unref() });
}

function write(source: Source, index: number, path: string): Promise<void> {
  return convert(source, {
    path,
    span: segmentsOf(source.video.facts).spanOf(index),
    scale: Math.sqrt(MAX_PIXELS / areaOf(source.video.size)),
    quality: { preset: 'ultrafast', crf: 21 },
    soundCodec: 'flac',
    options: { movflags: 'frag_custom+empty_moov+default_base_moof+skip_trailer' },
  });
}

export async function convertSegment(request: SegmentRequest): Promise<void> {
  const source = takeKept(request.key) ?? (await openSource(request.path, request.orientation));
  const temporary = temporaryPathIn(dirname(request.outputPath));
  try {
    await write(source, request.index, temporary);
    renameWithRetriesSync(temporary, request.outputPath);
  } catch (error) {
    await Promise.all([closeSource(source), rm(temporary, { force: true })]);
    throw error;
  }
  keep(request.key, source);
}
