import { expect, test } from 'vitest';
import { captureTimeOf, NO_METADATA, resolveMetadata } from '../../src/shared/metadata.ts';

const dateOf = (name: string, inFile = {}) => resolveMetadata({ ...NO_METADATA, ...inFile }, [], name);

test.each([
  ['20240611_101500.jpg', '10:15:00'],
  ['IMG20240611101500.jpg', '10:15:00'],
  ['IMG_20240611_101500_1.jpg', '10:15:00'],
  ['PXL_20240611_101500123.MP.jpg', '10:15:00'],
  ['signal-2024-06-11-101500.jpg', '10:15:00'],
  ['signal-2024-06-11-10-15-00-123.jpg', '10:15:00'],
  ['photo_2024-06-11_10-15-00 (2).jpg', '10:15:00'],
  ['Screenshot_20240611-101500_Maps.png', '10:15:00'],
  ['Screenshot from 2024-06-11 10-15-00.png', '10:15:00'],
  ['Screenshot 2024-06-11 101500.png', '10:15:00'],
  ['Screenshot 2024-06-11 at 7.15.00\u202fPM.png', '19:15:00'],
  ['Screen Shot 2024-06-11 at 12.15.00 AM.png', '00:15:00'],
  ['Bildschirmfoto 2024-06-11 um 10.15.00.png', '10:15:00'],
  ['스크린샷 2024-06-11 오후 7.15.00.png'.normalize('NFD'), '19:15:00'],
  ['WhatsApp Image 2024-06-11 at 10.15.00 (1).jpeg', '10:15:00'],
  ['2024-06-11 12.15.00 Amsterdam.jpg', '12:15:00'],
  ['IMG-20240611-WA0007.jpg', '00:00:00'],
  ['2024-06-11 picnic 101500.jpg', '00:00:00'],
  ['20240611_0001.jpg', '00:00:00'],
])('%s was taken at %s', (name, time) => {
  expect(dateOf(name)).toMatchObject({ takenAt: `2024-06-11T${time}`, dateSource: 'name' });
  expect(captureTimeOf(dateOf(name))).toBeNull();
});

test.each([
  'DSC01273.jpg',
  'pexels-photo-20101112.jpeg',
  '120240611_101500.jpg',
  '20240611987_n.jpg',
  '20240611abc0.jpg',
  '20240230_101500.jpg',
  '11-06-2024.jpg',
  '1920x1080.png',
])('%s holds no date', (name) => expect(dateOf(name).takenAt).toBeNull());

test('a name gives way to a recorded date, and beats the date of change', () => {
  const takenAt = '2025-01-02T03:04:05';
  expect(dateOf('20240611_101500.jpg', { takenAt, dateSource: 'maker' }).takenAt).toBe(takenAt);
  expect(dateOf('20240611_101500.jpg', { takenAt, dateSource: 'modified' }).takenAt).toBe('2024-06-11T10:15:00');
  expect(dateOf('IMG-20250102-WA0001.jpg', { takenAt, dateSource: 'modified' }).takenAt).toBe(takenAt);
});
