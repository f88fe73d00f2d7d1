// Says where faces go, and when pages grow or open. docs/architecture.md has the reasons.
#pragma once

#include "refine/room_plan.hpp"

#include <functional>

namespace terracull::detail {

class Placer {
public:
    static constexpr std::uint32_t kNoPage = UINT32_MAX;

    Placer(FacePages& pages, Tenant& tenant) : pages_(pages), tenant_(tenant) {}

    /// Call at the start of each call of the host's. That may copy only so much on the GPU.
    void beginCall() noexcept;
    /// Says what the call is going to take, so that pages can grow for all of it at once.
    void expect(const Need& need) noexcept;

    /// Fills `taken` with a place for each need, or with none if it throws BudgetExceeded, LimitExceeded, OutOfMemory
    /// or GlFailed. If they fit only in the room of those that are `leaving`, it first has `removeThose` remove them.
    void take(std::span<const Need> needs, std::vector<Place*>& taken, std::span<Place* const> leaving,
              const std::function<void()>& removeThose);
    /// Null if there is no room without moving something. Throws LimitExceeded or OutOfMemory.
    [[nodiscard]] Place* takeAsItIs(const Need& need);

    /// Nothing is put in this page while another will do.
    std::uint32_t avoidedPage = kNoPage;

private:
    using Sizes = std::array<std::size_t, 2>;

    void check(const Need& need) const;
    [[nodiscard]] bool isOpen(std::uint32_t page) const;
    [[nodiscard]] bool isMeantFor(std::uint32_t page, Pass pass) const;
    [[nodiscard]] Sizes stepFor(const Need& need, std::uint32_t sharedPage) const;
    [[nodiscard]] Place* grow(const Need& need);
    [[nodiscard]] Place* open(const Need& need);
    [[nodiscard]] std::uint32_t unusedPage() const;
    void carryOut(const RoomPlan& plan, std::span<const Need> needs, std::vector<Place*>& taken);
    [[nodiscard]] Place& takeByPacking(std::uint32_t page, const Need& need);
    [[nodiscard]] Place* takeAroundPins(const Need& need);
    [[noreturn]] void refuse(std::span<const Need> needs) const;

    FacePages& pages_;
    Tenant& tenant_;
    std::array<std::optional<Pass>, FacePages::kMaxPages> passOfPage_;  // None for a page that passes share.
    std::array<Sizes, kMaxPasses> expected_{};
    std::size_t copyableBytes_ = 0;
};

}  // namespace terracull::detail
