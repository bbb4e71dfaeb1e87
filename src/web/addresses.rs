//! Where a listener can be reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use if_addrs::Interface;

/// The address at which this computer itself reaches a listener on `ip`.
pub(super) fn local(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        _ => ip,
    }
}

/// The interfaces through which another device may reach a listener on `ip`, the likeliest first.
pub(super) fn reachable(ip: IpAddr, mut interfaces: Vec<Interface>) -> Vec<Interface> {
    interfaces.retain(|interface| {
        let own = interface.ip();
        let is_heard = own == ip || (ip.is_unspecified() && (own.is_ipv4() || ip.is_ipv6()));
        let is_outward = !interface.is_loopback() && !interface.is_link_local();
        is_heard && is_outward && interface.is_oper_up()
    });
    // A computer is the gateway, x.x.x.1, of the networks of its containers and virtual machines.
    let is_gateway = |ip| matches!(ip, IpAddr::V4(ip) if ip.octets()[3] == 1);
    interfaces.sort_by_key(|one| (one.is_p2p(), is_gateway(one.ip()), one.ip().is_ipv6()));
    interfaces
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};

    use super::*;

    fn interface(name: &str, ip: [u8; 4]) -> Interface {
        let netmask = [255, 255, 255, 0].into();
        Interface {
            name: name.into(),
            addr: IfAddr::V4(Ifv4Addr { ip: ip.into(), netmask, prefixlen: 24, broadcast: None }),
            index: None,
            oper_status: IfOperStatus::Up,
            is_p2p: false,
            mac_addr: None,
            #[cfg(windows)]
            adapter_name: String::new(),
        }
    }

    #[test]
    fn every_live_interface_is_listed_and_the_real_network_comes_first() {
        let all = vec![
            interface("lo", [127, 0, 0, 1]),
            Interface { is_p2p: true, ..interface("vpn", [192, 168, 7, 9]) },
            Interface { oper_status: IfOperStatus::Down, ..interface("dead", [192, 168, 0, 5]) },
            interface("unconfigured", [169, 254, 3, 4]),
            interface("virtual", [192, 168, 122, 1]),
            interface("wifi", [10, 0, 0, 23]),
        ];
        let names = |ip: [u8; 4]| -> Vec<String> {
            reachable(ip.into(), all.clone()).into_iter().map(|one| one.name).collect()
        };
        assert_eq!(names([0, 0, 0, 0]), ["wifi", "virtual", "vpn"]);
        assert_eq!(names([192, 168, 122, 1]), ["virtual"]);
        assert!(names([127, 0, 0, 1]).is_empty());
    }
}
