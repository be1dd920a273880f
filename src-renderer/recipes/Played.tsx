import type { ParseKeys } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { PlayResult } from '../../src-shared/recipes.ts';
import { EnglishDetail } from '../components/EnglishDetail.tsx';
import { Row } from '../components/Row.tsx';
import { OutcomeBadge } from '../history/parts.tsx';
import { request } from '../store.ts';
import { Outputs } from './Outputs.tsx';
import { RowResults } from './RowResults.tsx';

/** These are told in a recipe's words, since no agent is at work. */
const OWN = ['not-found', 'ambiguous', 'target-moved', 'invalid', 'user-active', 'off-limits'] as const;

function messageOf({ reason, obstacle }: NonNullable<PlayResult['block']>): ParseKeys {
  const own = !obstacle && OWN.find((each) => each === reason);
  return own ? `recipes.blocks.${own}` : `blocks.${obstacle ?? reason}`;
}

/** How the latest play has ended. */
export function Played({ id, name, outcome, block, rest, outputs, rowCounts }: PlayResult): ReactNode {
  const { t } = useTranslation();
  const text = block
    ? `${t(block.row ? 'rows.stoppedAt' : 'recipes.stoppedAt', { ...block })} ${t(messageOf(block))}`
    : t(rowCounts ? 'rows.done' : 'recipes.done');
  const saysMore =
    block && (rest || block.reason === 'invalid' || block.row || (block.reason === 'no-permission' && !block.obstacle));
  return (
    <output className="card listing">
      <Row
        lead={<OutcomeBadge outcome={outcome} />}
        title={t('recipes.last', { name: plainLine(name, 200) })}
        text={text}
        detail={saysMore && <EnglishDetail text={plainLine(block.message, 300)} />}
      >
        {rest && (
          <button className="button primary" onClick={() => void request('recipes:hand-over')}>
            {t('recipes.handOver')}
          </button>
        )}
      </Row>
      <Outputs outputs={outputs} />
      {rowCounts && <RowResults id={id} block={block} />}
    </output>
  );
}
