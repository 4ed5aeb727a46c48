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
    summary: An eager float64 owens_t fails once the function has been traced with x64 off, as it keeps a float32 constant.
    ops: scipy.special.owens_t
    kind: error
    cause: RuntimeProgramInputMismatch
    dtypes: float64
    modes: eager
