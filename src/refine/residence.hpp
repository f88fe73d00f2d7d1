// All that keeps a store's faces on the GPU, and what an edit needs of it.
#pragma once

#include "refine/compactor.hpp"

namespace terracull::detail {

class Residence final : private Upkeep {
public:
    /// `others` are uploaded with the faces.
    Residence(Pipeline& culler, FacePages& pages, Tenant& tenant, Uploads* others = nullptr)
        : placer(pages, tenant),
          culler_(culler),
          pages_(pages),
          others_(others),
          compactor_(culler, pages, placer, tenant) {
        culler.upkeep = this;
    }
    Residence(const Residence&) = delete;
    Residence& operator=(const Residence&) = delete;
    ~Residence() { culler_.upkeep = nullptr; }

    /// Ends every frame. Then list `needs` and `leaving`, and call takePlaces().
    void beginEdit() noexcept {
        culler_.tables.endFrames();
        compactor_.releasePlaces();
        needs.clear();
        leaving.clear();
    }

    /// As Placer::take().
    void takePlaces(const std::function<void()>& removeLeaving) {
        handedOut_ = 0;
        placer.take(needs, taken_, leaving, removeLeaving);
    }
    /// The place for the next need, which is the caller's to remove from then on.
    [[nodiscard]] Place& nextPlace() noexcept { return *taken_[handedOut_++]; }
    /// Removes the places that were not handed out.
    void endEdit() noexcept {
        for (; taken_.size() > handedOut_; taken_.pop_back()) pages_.remove(*taken_.back());
        taken_.clear();
    }

    Placer placer;
    std::vector<Need> needs;
    std::vector<Place*> leaving;  ///< Of what the edit removes, and does not replace.

private:
    void beforeFrame() override {
        pages_.waiting.endFrame();
        compactor_.step();
    }
    [[nodiscard]] bool hasChanges() const override { return !pages_.waiting.isEmpty() || othersHaveChanges(); }
    void send(Uploader& uploader) override {
        pages_.addWaitingTo(uploader);
        if (othersHaveChanges()) others_->send(uploader);
    }
    void forgetChanges() noexcept override {
        pages_.waiting.clear();
        if (othersHaveChanges()) others_->forgetChanges();
    }
    [[nodiscard]] bool othersHaveChanges() const { return others_ != nullptr && others_->hasChanges(); }

    Pipeline& culler_;
    FacePages& pages_;
    Uploads* others_;
    Compactor compactor_;
    std::vector<Place*> taken_;
    std::size_t handedOut_ = 0;
};

}  // namespace terracull::detail
