import { AtspiTree } from './atspi/atspi-tree.ts';
import { serve } from './tree/serve.ts';

serve(new AtspiTree());
