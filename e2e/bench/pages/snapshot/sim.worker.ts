import './mark-snapshots.ts';
import '../movers.worker.ts';
