//! Sorts a plan's wants. Stored games depend on the order of ties, which an unstable library sort
//! may change with any compiler, so the order that they were played with is spelled out here.

/// Up to this many items, ties keep their order.
const SHORT: usize = 32;

/// Sorts `items`, of which there are fewer than 64, so that none `precedes` an earlier one.
#[inline]
pub(super) fn sort<T: Copy>(items: &mut [T], precedes: impl Fn(&T, &T) -> bool + Copy) {
    let is_sorted = |items: &[T]| items.windows(2).all(|pair| !precedes(&pair[1], &pair[0]));
    if items.len() <= SHORT || !is_sorted(items) {
        quicksort(items, None, precedes);
    }
}

fn insertion_sort<T: Copy>(items: &mut [T], precedes: impl Fn(&T, &T) -> bool) {
    for next in 1..items.len() {
        let item = items[next];
        let mut place = next;
        while place > 0 && precedes(&item, &items[place - 1]) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

/// `floor` is an earlier pivot, which no item precedes.
fn quicksort<T: Copy>(items: &mut [T], floor: Option<T>, precedes: impl Fn(&T, &T) -> bool + Copy) {
    if items.len() <= SHORT {
        return insertion_sort(items, precedes);
    }
    items.swap(0, median(items, precedes));
    let pivot = items[0];
    // A pivot that ties with the floor is the least item, so its ties are done with at once.
    let is_least = floor.is_some_and(|floor| !precedes(&floor, &pivot));
    let goes_left =
        |item: &T| if is_least { !precedes(&pivot, item) } else { precedes(item, &pivot) };
    let middle = partition(&mut items[1..], goes_left);
    items.swap(0, middle);
    if !is_least {
        quicksort(&mut items[..middle], floor, precedes);
    }
    quicksort(&mut items[middle + 1..], (!is_least).then_some(pivot), precedes);
}

/// The index of the middle one of three items: the first, and those 4/8 and 7/8 of the way along.
fn median<T>(items: &[T], precedes: impl Fn(&T, &T) -> bool) -> usize {
    let [a, b, c] = [0, 4, 7].map(|eighths| items.len() / 8 * eighths);
    let a_before_b = precedes(&items[a], &items[b]);
    if a_before_b != precedes(&items[a], &items[c]) {
        a
    } else if a_before_b == precedes(&items[b], &items[c]) {
        b
    } else {
        c
    }
}

/// Lomuto's partition, with the first item looked at last. Returns how many items went left.
fn partition<T: Copy>(items: &mut [T], goes_left: impl Fn(&T) -> bool) -> usize {
    let first = items[0];
    let mut left = 0;
    for next in 1..=items.len() {
        let item = items.get(next).copied().unwrap_or(first);
        items[next - 1] = items[left];
        items[left] = item;
        left += usize::from(goes_left(&item));
    }
    left
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Rng;

    use super::*;

    #[test]
    fn ties_fall_in_the_released_order() {
        let mut rng = Rng::new(1);
        let mut digest = 0u64;
        for _ in 0..5000 {
            let keys = 1 + rng.below(20);
            let mut items: Vec<_> = (0..rng.below(49)).map(|id| (rng.below(keys), id)).collect();
            sort(&mut items, |a, b| a.0 < b.0);
            assert!(items.is_sorted_by_key(|&(key, _)| key));
            for (_, id) in items {
                digest = digest.wrapping_mul(1_000_003).wrapping_add(id.into());
            }
        }
        // What `sort_unstable_by` of Rust 1.95 gives for items of a want's size.
        assert_eq!(digest, 18_176_693_250_325_929_224);
    }
}
