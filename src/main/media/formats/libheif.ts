// libheif's C interface. Its JavaScript wrapper cannot reach a file's thumbnails.
import createLibheif from 'libheif-js/libheif-wasm/libheif-bundle.mjs';
import type { Raster } from '../picture.ts';
import type { Size } from '../size.ts';

const heif = createLibheif();

const COLOURSPACE_RGB = 1;
const CHROMA_RGB = 10;
const CHROMA_RGBA = 11;
const CHANNEL_INTERLEAVED = 10;
const MAX_THUMBNAILS = 8;

/** Where libheif writes the error of each call, and what the call gives. */
const error = heif._malloc(16);
const result = heif._malloc(4 * MAX_THUMBNAILS);

const uint32At = (address: number): number => heif.HEAPU32[address >>> 2];

function checkedResult(): number {
  if (uint32At(error) !== 0) throw new Error(`libheif error ${uint32At(error)}.${uint32At(error + 4)}`);
  return uint32At(result);
}

export interface HeifImage {
  /** Upright: libheif applies the container's rotation, mirror and crop. */
  size: Size;
  decode(): Raster;
}

function decode(handle: number): Raster {
  const channels = heif._heif_image_handle_has_alpha_channel(handle) ? 4 : 3;
  heif._heif_decode_image(error, handle, result, COLOURSPACE_RGB, channels === 4 ? CHROMA_RGBA : CHROMA_RGB, 0);
  const image = checkedResult();
  try {
    const width = heif._heif_image_get_width(image, CHANNEL_INTERLEAVED);
    const height = heif._heif_image_get_height(image, CHANNEL_INTERLEAVED);
    const plane = heif._heif_image_get_plane_readonly(image, CHANNEL_INTERLEAVED, result) >>> 0;
    const [stride, rowBytes] = [uint32At(result), width * channels];
    const data = Buffer.allocUnsafeSlow(rowBytes * height);
    for (let row = 0; row < height; row++) {
      data.set(heif.HEAPU8.subarray(plane + row * stride, plane + row * stride + rowBytes), row * rowBytes);
    }
    return { width, height, channels, data };
  } finally {
    heif._heif_image_release(image);
  }
}

/** The images are valid only while `use` runs. */
export function readHeif<Result>(bytes: Buffer, use: (primary: HeifImage, thumbnails: HeifImage[]) => Result): Result {
  const address = heif._malloc(bytes.length) >>> 0;
  if (address === 0) throw new Error('libheif is out of memory');
  const context = heif._heif_context_alloc();
  const handles: number[] = [];
  try {
    heif.HEAPU8.set(bytes, address);
    heif._heif_context_read_from_memory_without_copy(error, context, address, bytes.length, 0);
    checkedResult();
    heif._heif_context_get_primary_image_handle(error, context, result);
    handles.push(checkedResult());
    const count = heif._heif_image_handle_get_list_of_thumbnail_IDs(handles[0], result, MAX_THUMBNAILS);
    for (const id of Array.from({ length: count }, (_, index) => uint32At(result + 4 * index))) {
      heif._heif_image_handle_get_thumbnail(error, handles[0], id, result);
      if (uint32At(error) === 0) handles.push(uint32At(result));
    }
    const [primary, ...thumbnails] = handles.map((handle) => ({
      size: { width: heif._heif_image_handle_get_width(handle), height: heif._heif_image_handle_get_height(handle) },
      decode: () => decode(handle),
    }));
    return use(primary, thumbnails);
  } finally {
    for (const handle of handles) heif._heif_image_handle_release(handle);
    heif._heif_context_free(context);
    heif._free(address);
  }
}
