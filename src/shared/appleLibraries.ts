export const WHY_APPLE_LIBRARY_IS_SKIPPED =
  'Tessera does not look inside an Apple Photos library: Photos renames and removes the files there as it likes, and may keep the originals only in iCloud.';

export const HOW_TO_LEAVE_APPLE_PHOTOS = [
  'In Photos, select the photos and choose File › Export › Export Unmodified Originals.',
  'Tick “Export IPTC as XMP”, so that titles, captions, keywords and places come along.',
  'Export into a folder that Tessera watches. The photos then appear by themselves.',
];
