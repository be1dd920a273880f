import './Row.css';
import type { ReactNode } from 'react';

interface Props {
  lead?: ReactNode;
  title: string;
  text?: ReactNode;
  /** Goes under the text. */
  detail?: ReactNode;
  /** The controls at the row's end. */
  children?: ReactNode;
}

/** A line of a card in the main window. */
export function Row({ lead, title, text, detail, children }: Props): ReactNode {
  return (
    <div className="row">
      {lead}
      <div className="words">
        <p>{title}</p>
        {text && <p className="muted">{text}</p>}
        {detail && <div className="muted">{detail}</div>}
      </div>
      {children}
    </div>
  );
}
