import { useId } from 'react';
import type { Rect } from '../../../shared/contract/query.ts';
import { boundsOf } from '../../../shared/regions.ts';
import { pathOf } from '../../region/editing.ts';
import type { PictureView } from './usePicture.ts';

/** Parts of a picture, enlarged to fill the parent. What lies between them is faded. */
export function Crop({ picture, rects }: { picture: PictureView; rects: Rect[] }) {
  const clip = useId();
  const { aspect, thumbnail } = picture;
  const [x, y, width, height] = boundsOf(rects);
  const image = { href: thumbnail, width: 1, height: 1, preserveAspectRatio: 'none' };
  return (
    <svg
      aria-hidden="true"
      width="100%"
      height="100%"
      viewBox={`${x * aspect} ${y} ${width * aspect} ${height}`}
      preserveAspectRatio="xMidYMid slice"
    >
      <g transform={`scale(${aspect} 1)`}>
        <clipPath id={clip}>
          <path d={pathOf(rects)} />
        </clipPath>
        {rects.length > 1 && <image {...image} opacity={0.2} />}
        <image {...image} clipPath={`url(#${clip})`} />
      </g>
    </svg>
  );
}
