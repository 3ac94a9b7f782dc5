import { type FileType, isVideoType } from './fileTypes.ts';

/** As phones and desktops name them, in their commonest languages. */
const SCREENSHOT_NAME =
  /screen[ _-]?(shot|cap)|bildschirmfoto|capture d.écran|captura de (pantalla|tela|ecrã)|schermata|scherm.?afbeelding|zrzut ekranu|skärmavbild|снимок экрана|スクリーンショット|截屏|截图|截圖|스크린샷/iu;

export const hasScreenshotName = (name: string): boolean => SCREENSHOT_NAME.test(name.normalize());

/** The formats that screens are captured in. */
export const isLossless = (type: FileType): boolean => type === 'png' || type === 'bmp';

/** Phones come in many heights, but in few widths. */
const PHONE_WIDTHS = [640, 720, 750, 828, 1080, 1125, 1170, 1179, 1206, 1220, 1242, 1260, 1284, 1290, 1320, 1344, 1440];
/** Computers and tablets, long side first. */
const SCREENS =
  `1280x800 1366x768 1440x900 1536x864 1600x900 1680x1050 1920x1200 2048x1536 2160x1620 2224x1668 2256x1504
  2266x1488 2360x1640 2388x1668 2420x1668 2560x1600 2560x1664 2732x2048 2736x1824 2752x2064 2880x1800 2880x1864 2880x1920
  2940x1912 3024x1964 3360x2100 3440x1440 3456x2234 3840x2160 3840x2400 4480x2520 5120x2880`.split(/\s+/);

function hasSizeOfScreen(width: number, height: number): boolean {
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  return (
    (PHONE_WIDTHS.includes(short) && long > 1.7 * short && long < 2.4 * short) || SCREENS.includes(`${long}x${short}`)
  );
}

interface Facts {
  /** With the name of the folder that holds it. */
  name: string;
  type: FileType;
  width: number;
  height: number;
  camera: string | null;
}

/** Goes by what is known without the pixels, so it holds from the moment that a file is read. */
export function isScreenshot({ name, type, width, height, camera }: Facts): boolean {
  if (camera || isVideoType(type)) return false;
  return hasScreenshotName(name) || (isLossless(type) && hasSizeOfScreen(width, height));
}
