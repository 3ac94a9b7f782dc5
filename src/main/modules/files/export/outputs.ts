// What is written for a shot: its originals with their sidecars, or one new picture or video.
import { basename, dirname, join } from 'node:path/posix';
import { EXTENSIONS, type ExportOptions, type PictureFormat } from '../../../../shared/exporting.ts';
import { MAX_EXPORT_SIDE } from '../../../../shared/limits.ts';
import { replacedOrientation } from '../../../library/listing.ts';
import { effectiveMetadataOf } from '../../../library/metadata.ts';
import { stemOf } from '../../../media/fileNames.ts';
import type { EngineContext } from '../../context.ts';
import type { Content } from './destinations.ts';
import { endingsOf } from './names.ts';
import { discloser } from './privacy.ts';
import type { Shot, SourcePhoto } from './shots.ts';
import { sidecarLister } from './sidecars.ts';

export interface Output {
  /** The photo that it belongs to. Once one of a photo's outputs fails, the rest are left out. */
  photo: SourcePhoto;
  content: Content;
  nameFor(stem: string): string;
}

export type OutputsOf = (shot: Shot) => Output[] | Promise<Output[]>;

export function originals({ db }: EngineContext, options: ExportOptions, tidy: (ending: string) => string): OutputsOf {
  const sidecarsOf = sidecarLister(db);
  return async (shot) => {
    const endings = endingsOf(shot).map(tidy);
    const outputs = new Map<string, Output>();
    for (const [index, photo] of shot.files.entries()) {
      const nameFor = (stem: string) => stem + endings[index];
      outputs.set(endings[index], { photo, content: photo.path, nameFor });
      for (const { content, nameBeside } of options.sidecars && photo.online ? await sidecarsOf(photo, shot) : []) {
        const beside = (stem: string) => join(dirname(stem), nameBeside(basename(nameFor(stem))));
        // A RAW comes after its JPEG, and has the last word on a sidecar that they share.
        outputs.set(beside(stemOf(shot.files[0].name)), { photo, content, nameFor: beside });
      }
    }
    return [...outputs.values()];
  };
}

/** Its encoder reports no progress, and takes minutes over a panorama. */
const AVIF_TIMEOUT_MS = 20 * 60_000;

/** Makes new files, as the library shows the photo: turned, and with the user's corrections. */
export function converter({ db, workers }: EngineContext, options: ExportOptions, signal: AbortSignal) {
  const disclose = discloser(db, options);
  const { quality } = options;
  const format = options.format as PictureFormat;
  const longSide = options.longSide ?? undefined;
  const patience = format === 'avif' ? { timeoutMs: AVIF_TIMEOUT_MS } : {};
  const sourceOf = (photo: SourcePhoto) => ({
    path: photo.path,
    orientation: replacedOrientation(photo),
    metadata: effectiveMetadataOf(db, photo.id),
  });

  function picture(photo: SourcePhoto): Output {
    const encoding = { format, quality, disclosed: disclose(photo) };
    return {
      photo,
      nameFor: (stem) => `${stem}.${EXTENSIONS[format]}`,
      content: (outputPath) =>
        workers.run('renderPhoto', { ...sourceOf(photo), outputPath, longSide, forExport: true, encoding }, patience),
    };
  }

  /** It may take minutes, so stopping the task does not wait for it. */
  function video(photo: SourcePhoto): Output {
    const request = { ...sourceOf(photo), longSide: longSide ?? MAX_EXPORT_SIDE, disclosed: disclose(photo) };
    return {
      photo,
      nameFor: (stem) => `${stem}.mp4`,
      content: (outputPath) => workers.run('resizeVideo', { ...request, outputPath }, { signal }),
    };
  }

  /** A JPEG that discloses nothing. */
  function preview(photo: SourcePhoto, side: number): Content {
    const request = { ...sourceOf(photo), longSide: side, forExport: true, encoding: { quality: 80 } };
    return (outputPath) => workers.run('renderPhoto', { ...request, outputPath });
  }

  return { picture, video, preview, disclose };
}

export type Converter = ReturnType<typeof converter>;
