// ICC profiles for the colour spaces that files name without embedding.

/** The XYZ of red, green and blue, adapted to D50 as ICC requires. */
const PRIMARIES = {
  srgb: [0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.7141],
  adobe: [0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457],
  p3: [0.51512, 0.2412, -0.00105, 0.29198, 0.69225, 0.04189, 0.1571, 0.06657, 0.78407],
  bt2020: [0.67348, 0.27904, -0.00193, 0.16567, 0.67534, 0.02998, 0.12505, 0.04561, 0.79684],
};
const D50 = [0.9642, 1, 0.8249];
const HEADER_BYTES = 128;
const CURVE_POINTS = 256;

/** From a stored value to linear light, both from 0 to 1. */
type Curve = (value: number) => number;

const srgbCurve: Curve = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** Leaves shadows and mid-tones alone, and rolls off HDR highlights. Diffuse white is 1. */
const toneMapped = (light: number) => (light <= 0.5 ? light : 1 - 0.25 / light);

/** BT.2100's perceptual quantiser, with diffuse white at 203 cd/m² as in BT.2408. */
const pqCurve: Curve = (value) => {
  const root = value ** (1 / 78.84375);
  const nits = 10_000 * (Math.max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125);
  return toneMapped(nits / 203);
};

/** BT.2100's hybrid log-gamma, on a display of 1,000 cd/m². */
const hlgCurve: Curve = (value) => {
  const scene = value <= 0.5 ? value ** 2 / 3 : (Math.exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return toneMapped((1000 * scene ** 1.2) / 203);
};

function uint32s(...values: (string | number)[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) {
    if (typeof value === 'string') bytes.write(value, 4 * index, 'latin1');
    else bytes.writeInt32BE(value, 4 * index);
  }
  return bytes;
}

const fixed = (values: number[]) => values.map((value) => Math.round(value * 65_536));

function matrixProfile(primaries: number[], curve: Curve): Buffer {
  const points = Uint16Array.from({ length: CURVE_POINTS }, (_, at) => 65_535 * curve(at / (CURVE_POINTS - 1)));
  const table = Buffer.concat([uint32s('curv', 0, CURVE_POINTS), Buffer.from(points.buffer).swap16()]);
  const tags: [string, Buffer][] = [['wtpt', uint32s('XYZ ', 0, ...fixed(D50))]];
  for (const [index, channel] of [...'rgb'].entries()) {
    tags.push([`${channel}XYZ`, uint32s('XYZ ', 0, ...fixed(primaries.slice(3 * index, 3 * index + 3)))]);
    tags.push([`${channel}TRC`, table]);
  }
  let length = HEADER_BYTES + 4 + 12 * tags.length;
  const directory = tags.map(([name, data]) => {
    length += data.length;
    return uint32s(name, length - data.length, data.length);
  });
  const header = Buffer.alloc(HEADER_BYTES);
  uint32s(length, 0, 0x02100000, 'mntr', 'RGB ', 'XYZ ', 0, 0, 0, 'acsp').copy(header);
  uint32s(...fixed(D50)).copy(header, 68);
  return Buffer.concat([header, uint32s(tags.length), ...directory, ...tags.map(([, data]) => data)]);
}

export const adobeRgbProfile = () => matrixProfile(PRIMARIES.adobe, (value) => value ** (563 / 256));

/** For the code points of ITU-T H.273, which HEIC and AVIF use. Gives nothing for those that mean sRGB, or nearly. */
export function profileOfCodePoints(primariesCode: number, transferCode: number): Buffer | undefined {
  const primaries = { 9: PRIMARIES.bt2020, 11: PRIMARIES.p3, 12: PRIMARIES.p3 }[primariesCode];
  const curve = { 8: (value: number) => value, 16: pqCurve, 18: hlgCurve }[transferCode];
  return (primaries || curve) && matrixProfile(primaries ?? PRIMARIES.srgb, curve ?? srgbCurve);
}

/** Judged by its numbers, since names mislead. Converting from sRGB to sRGB would cost more than the thumbnail. */
export function isSrgb(profile: Buffer): boolean {
  const dataOf = (tag: string) => profile.readUInt32BE(profile.indexOf(tag, HEADER_BYTES, 'latin1') + 4);
  const fixedAt = (at: number) => profile.readInt32BE(at) / 65_536;
  try {
    const primaries = ['rXYZ', 'gXYZ', 'bXYZ'].flatMap((tag) => [8, 12, 16].map((at) => fixedAt(dataOf(tag) + at)));
    if (primaries.some((value, index) => Math.abs(value - PRIMARIES.srgb[index]) > 0.002)) return false;
    const curve = dataOf('gTRC');
    if (profile.toString('latin1', curve, curve + 4) === 'para') return Math.abs(fixedAt(curve + 12) - 2.4) < 0.01;
    const last = profile.readUInt32BE(curve + 8) - 1;
    const middle = last >> 1;
    return Math.abs(profile.readUInt16BE(curve + 12 + 2 * middle) / 65_535 - srgbCurve(middle / last)) < 0.002;
  } catch {
    // A tag is missing or lies outside the profile: lcms decides what to make of it.
    return false;
  }
}

export const unlessSrgb = (profile: Buffer | undefined) => (profile && !isSrgb(profile) ? profile : 'srgb');
