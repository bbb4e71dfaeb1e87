//! The mean of values that come in clusters, such as the games of one deal.

use super::Moments;

/// Running sums over independent clusters of any sizes. The mean is that of all the values, and
/// its variance is the cluster-robust one, so the cluster stays the unit of inference.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Clustered {
    clusters: u64,
    sizes: f64,
    totals: f64,
    size_squares: f64,
    total_squares: f64,
    products: f64,
}

impl Clustered {
    /// Adds a cluster of `size` values that sum to `total`.
    pub(crate) fn add(&mut self, size: u32, total: f64) {
        let size = f64::from(size);
        self.clusters += 1;
        self.sizes += size;
        self.totals += total;
        self.size_squares += size * size;
        self.total_squares += total * total;
        self.products += size * total;
    }

    /// The number of values in all the clusters.
    pub(crate) fn values(&self) -> u64 {
        self.sizes as u64
    }

    /// The sample, of one value for each cluster, that has the same mean and standard error. For
    /// clusters of one size it is the sample of their means. Values are divided by `unit`.
    pub(crate) fn moments(&self, unit: f64) -> Moments {
        if self.clusters == 0 {
            return Moments::default();
        }
        let mean = self.totals / self.sizes;
        let residuals =
            self.total_squares - 2.0 * mean * self.products + mean * mean * self.size_squares;
        let scale = unit * self.sizes / self.clusters as f64;
        Moments::from_parts(self.clusters, mean / unit, residuals.max(0.0) / (scale * scale))
    }
}
