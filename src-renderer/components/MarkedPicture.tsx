import './MarkedPicture.css';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Point, Rect, Size } from '../../src-shared/geometry.ts';
import type { Picture } from '../../src-shared/protocol/results.ts';

interface Props {
  picture: Picture;
  /** The picture's size in pixels. `at`, `to` and `outline` are in the same pixels. */
  size: Size;
  label: string;
  at?: Point;
  to?: Point;
  outline?: Rect;
  /** It shows the screen as it is, and is no frame that a model got. */
  isLive?: boolean;
}

/** A picture with a step's target marked, as large as its parent's box allows. */
export function MarkedPicture({ picture, size, label, at, to, outline, isLive }: Props): ReactNode {
  const { t } = useTranslation();
  const across = (x: number): string => `${(100 * x) / size.width}%`;
  const down = (y: number): string => `${(100 * y) / size.height}%`;
  const place = ({ x, y }: Point): CSSProperties => ({ left: across(x), top: down(y) });
  const ratio = size.width / size.height;
  return (
    <div className="marked-picture">
      <div style={{ aspectRatio: ratio, width: `min(100cqw, ${100 * ratio}cqh)` }}>
        <img
          data-testid={isLive ? 'live-frame' : 'frame'}
          alt={label}
          src={`data:${picture.mimeType};base64,${picture.data}`}
        />
        {outline && (
          <span
            className="outline"
            style={{ ...place(outline), width: across(outline.width), height: down(outline.height) }}
          />
        )}
        {at && to && (
          <svg aria-hidden>
            <line x1={across(at.x)} y1={down(at.y)} x2={across(to.x)} y2={down(to.y)} />
          </svg>
        )}
        {to && <span className="marker end" style={place(to)} />}
        {at && (
          <span
            className="marker"
            data-testid={isLive ? 'live-marker' : 'marker'}
            title={t('live.marker')}
            style={place(at)}
          />
        )}
      </div>
    </div>
  );
}
