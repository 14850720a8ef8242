"""What several of this chapter's problems use."""

from __future__ import annotations

# Rounding z to two decimals moves Phi by up to 0.002, and the answer is then rounded too.
_TABLE_TOLERANCE = 0.003
