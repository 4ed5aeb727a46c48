# Hangs are written down, so that no run waits for them. The other faults are in harness-expectations.yaml.
differences:
  exponential-integral-of-small-number:
    status: known
    summary: exp1, expn and expi run a continued fraction on every element, which takes about 1/x steps for a small x.
    ops: [scipy.special.exp1, scipy.special.expn, scipy.special.expi]
    kind: timeout
    when: special.py:has_a_small_argument
  owens-t-keeps-float32-constants:
    status: known
    summary: An eager owens_t fails once the function has been traced with the other setting of x64, as it keeps a constant of that width.
    ops: scipy.special.owens_t
    kind: error
    cause: RuntimeProgramInputMismatch
    modes: eager
