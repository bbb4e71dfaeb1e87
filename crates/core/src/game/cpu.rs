//! Chooses the instruction set at run time. Both paths give the same results, and setting
//! `INNSIGHT_PORTABLE` forces the portable one.

/// Proof that the processor has AVX2 and BMI2.
#[derive(Debug, Clone, Copy)]
pub struct Avx2 {
    /// False on AMD before Zen 3, where `pdep` is microcode that takes up to 143 cycles.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) has_fast_pdep: bool,
}

/// Whether this is a processor of AMD's design from before Zen 3.
#[cfg(target_arch = "x86_64")]
fn is_early_zen(vendor: &str, family: u8) -> bool {
    const ZEN_3: u8 = 0x19;
    matches!(vendor, "AuthenticAMD" | "HygonGenuine") && family < ZEN_3
}

/// Runs `work`, compiled for AVX2, BMI2 and POPCNT if the processor has them. Only what is inlined
/// into it gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn fastest<R>(work: impl FnOnce(Option<Avx2>) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        use std::sync::LazyLock;

        static AVX2: LazyLock<Option<Avx2>> = LazyLock::new(|| {
            let bits = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            let is_modern = bits && has!("avx2") && std::env::var_os("INNSIGHT_PORTABLE").is_none();
            let cpu = raw_cpuid::CpuId::new();
            let maker = cpu.get_vendor_info().zip(cpu.get_feature_info());
            let is_slow = maker
                .is_some_and(|(vendor, model)| is_early_zen(vendor.as_str(), model.family_id()));
            is_modern.then_some(Avx2 { has_fast_pdep: !is_slow })
        });

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<R>(avx2: Avx2, work: impl FnOnce(Option<Avx2>) -> R) -> R {
            work(Some(avx2))
        }

        if let Some(avx2) = *AVX2 {
            // SAFETY: the processor has every feature that `modern` enables.
            return unsafe { modern(avx2, work) };
        }
    }
    work(None)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::is_early_zen;

    #[test]
    fn pdep_is_avoided_on_zen_1_and_2_alone() {
        assert!(is_early_zen("AuthenticAMD", 0x17) && is_early_zen("HygonGenuine", 0x18));
        assert!(!is_early_zen("AuthenticAMD", 0x19) && !is_early_zen("GenuineIntel", 6));
    }
}
