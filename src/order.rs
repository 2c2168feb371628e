//! A sort for the few results of a small query.

/// Sorts in place by a heap. Each use of the standard sort adds 8 KB to the library, and this adds a few hundred bytes.
pub(crate) fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let len = items.len();
    // The first half of the steps builds the heap, and each of the others takes its greatest item off.
    for step in (1..len + len / 2).rev() {
        let (mut node, end) = if step >= len { (step - len, len) } else { (0, step) };
        if step < len {
            items.swap(0, step);
        }
        loop {
            let left = 2 * node + 1;
            let child = left + usize::from(left + 1 < end && key(&items[left]) < key(&items[left + 1]));
            if child >= end || key(&items[node]) >= key(&items[child]) {
                break;
            }
            items.swap(node, child);
            node = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut items: Vec<_> = (0..len).map(|_| rng.u8(..50)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort_few(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
