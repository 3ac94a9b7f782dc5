/** One piece of third-party software that ships with Tessera. */
export interface LicenceNotice {
  name: string;
  version?: string;
  licence: string;
  /** The package whose binary holds this library. */
  partOf?: string;
  /** Where its source code is. */
  source?: string;
  /** Its own licence files and notices. */
  text?: string;
  /** The SPDX ids of standard licences that apply, where it brings no text of them. */
  standardLicences?: string[];
}

export interface LicenceNotices {
  notices: LicenceNotice[];
  /** The text of each standard licence, by its SPDX id. */
  licenceTexts: Record<string, string>;
}

/** The build writes it beside the page. */
export const NOTICES_FILE = 'notices.json';
