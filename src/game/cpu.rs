//! Chooses the instruction set at run time. Both paths give the same results, and setting
//! `INNSIGHT_PORTABLE` forces the portable one.

/// Proof that the processor has AVX2 and BMI2.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

/// Runs `work`, compiled for AVX2, BMI2 and POPCNT if the processor has them. Only what is inlined
/// into it gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn fastest<R>(work: impl FnOnce(Option<Avx2>) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        use std::sync::LazyLock;

        static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
            let bits = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            bits && has!("avx2") && std::env::var_os("INNSIGHT_PORTABLE").is_none()
        });

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<R>(work: impl FnOnce(Option<Avx2>) -> R) -> R {
            work(Some(Avx2(())))
        }

        if *IS_MODERN {
            // SAFETY: the processor has every feature that `modern` enables.
            return unsafe { modern(work) };
        }
    }
    work(None)
}
