/** A preview is the photo reduced by one of these factors, which JPEG and HEIC decoders give cheaply. */
const REDUCTIONS = [16, 8, 4, 2, 1] as const;
const previewKinds = REDUCTIONS.map((reduction) => `preview${reduction}` as const);

/**
 * The pictures that the window may ask for, at `pictures/<kind>/<id>` beside the page. `example` is a picture
 * from outside the library, `incoming` one on a card, `face` takes a face's id, and `segment` a video's id and a number,
 * as `12-0`. A street `tile` takes its zoom, column and row, as `3-4-2`. The others take a photo's id.
 */
const pictureKinds = [
  'thumbnail',
  'full',
  'example',
  'incoming',
  'face',
  'video',
  'segment',
  'tile',
  ...previewKinds,
] as const;
export type PictureKind = (typeof pictureKinds)[number];

/** The smallest preview with at least `scale` of the photo's width and height. */
export const previewKindFor = (scale: number): PictureKind =>
  `preview${REDUCTIONS.find((reduction) => reduction * scale <= 1) ?? 1}`;

export const reductionOf = (kind: PictureKind) => REDUCTIONS.find((reduction) => kind === `preview${reduction}`);

/** `pictureKey` lets the browser keep a picture until the file is edited or the photo is turned. */
export function pictureUrl(kind: PictureKind, id: number | string, pictureKey = ''): string {
  return `pictures/${kind}/${id}${pictureKey && `?v=${pictureKey}`}`;
}

const ID_FORMS: Partial<Record<PictureKind, RegExp>> = {
  example: /^[0-9a-f]+$/,
  incoming: /^[0-9a-f]+$/,
  segment: /^\d+-\d+$/,
  tile: /^\d+-\d+-\d+$/,
};

export function parsePicturePath(pathname: string): { kind: PictureKind; id: string } | undefined {
  const [, name, id] = /^\/pictures\/(\w+)\/([0-9a-f-]+)$/.exec(pathname) ?? [];
  const kind = pictureKinds.find((known) => known === name);
  return kind && (ID_FORMS[kind] ?? /^\d+$/).test(id) ? { kind, id } : undefined;
}
