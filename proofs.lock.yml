# Written by `uv run python -m _plugins.evidence`. Do not edit it by hand.
theorems:
  thm-bayes-classifier:
    title: The best classifier picks a conditional mode
    setting: Let $X$ and $Y$ have any joint distribution, with finitely many labels, and write $p_k(x)
      = \operatorname{P}(Y = k \mid X = x)$. Let $f$ be a measurable classifier, with the risk $R(f) =
      \operatorname{P}(f(X) \ne Y)$.
    parts:
    - book: $f$ minimizes $R$ if and only if $f(x)$ is a conditional mode, a label with the greatest $p_k(x)$,
        for almost every $x$. Such a classifier exists, and is called a *Bayes classifier*.
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: conditional_modes
        scope: for every joint distribution
        facts:
        - conditional laws
        - measurable choice
        statements:
        - given:
          - Y \in [d]\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{P}(g(X) \ne Y)\qquad \iff \text{(}\forall t
            \colon \operatorname{P}(Y = t \mid X) \le \operatorname{P}(Y = f(X) \mid X)\text{)}\text{
            a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{P}(g(X) \ne Y)
    - book: $R(f) = 1 - \operatorname{E} p_{f(X)}(X)$. So the least risk, the *Bayes risk*, is $1 - \operatorname{E}
        \max_k p_k(X)$.
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: risk_of_a_classifier
        scope: for every joint distribution
        facts:
        - conditional laws
        - measurable choice
        statements:
        - given: []
          claim:
          - \operatorname{P}(f(X) \ne Y) = 1 - \operatorname{E}[\operatorname{P}(Y = f(X) \mid X)]
        - given:
          - Y \in [d]\text{ a.s.},\qquad f \in \operatorname{argmin}_{g} \operatorname{P}(g(X) \ne Y),\qquad
            \text{(}\text{(}\forall t \colon \operatorname{P}(Y = t \mid X) \le M(X)\text{)} \mathrel{\text{and}}
            \operatorname{P}(Y = g(X) \mid X) = M(X)\text{)}\text{ a.s.}
          claim:
          - \operatorname{P}(f(X) \ne Y) = 1 - \operatorname{E}[M(X)]
          name: The Bayes risk
    - book: With the labels $-1$ and $+1$, write $\eta(x) = p_{+1}(x)$. Let the measurable classifier
        $f^*$ be $+1$ where $\eta > \frac12$, and $-1$ where $\eta < \frac12$. Then the *excess risk*
        $R(f) - R(f^*)$ is $$ \operatorname{E}\bigl[\lvert 2\eta(X) - 1 \rvert \, \mathbf{1}\{f(X) \ne
        f^*(X)\}\bigr]. \label{eq-excess-error} $$
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: excess_risk
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \left\lvert Y \right\rvert = 1\text{ a.s.},\qquad \left\lvert f(X) \right\rvert = 1\text{
            a.s.},\qquad \left\lvert f^*(X) \right\rvert = 1\text{ a.s.},\qquad f^*(X) \, (2 \, \operatorname{P}(Y
            = 1 \mid X) - 1) \ge 0\text{ a.s.}
          claim:
          - \operatorname{P}(f(X) \ne Y) - \operatorname{P}(f^*(X) \ne Y) = \operatorname{E}[\left\lvert
            2 \, \operatorname{P}(Y = 1 \mid X) - 1 \right\rvert \, \mathbf{1}\{f(X) \ne f^*(X)\}]
    also_proved: []
    tests:
    - file: tests/theorems/test_mode.py
      name: test_a_classifier_is_unbeaten_iff_it_picks_conditional_modes
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_the_risk_is_one_less_the_average_probability_of_the_chosen_label
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_disagreeing_with_a_bayes_classifier_costs_the_gap_between_two_labels
      is_property: true
    algorithm: []
  thm-bias-variance:
    title: Square risk is noise plus squared bias plus variance
    setting: Let $\operatorname{E} Y^2 < \infty$.
    parts:
    - book: Let $\Theta$ be a random prediction with $\operatorname{E} \Theta^2 < \infty$. The identity
        $$ \operatorname{E}\bigl[(\Theta - Y)^2\bigr] = {\operatorname{Var} Y + (\operatorname{E} \Theta
        - \operatorname{E} Y)^2 + \operatorname{Var} \Theta} \label{eq-bias-variance} $$ holds if and
        only if $\Theta$ and $Y$ are uncorrelated.
      machine:
      - file: reference_impl/proofs/theorems/bias_variance.py
        function: three_terms
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad \operatorname{E}[{Θ}^{2}] < \infty
          claim:
          - \operatorname{E}[{(Θ - Y)}^{2}] = \operatorname{Var}(Y) + {(\operatorname{E}[Θ] - \operatorname{E}[Y])}^{2}
            + \operatorname{Var}(Θ)\qquad \iff \operatorname{E}[(Θ - \operatorname{E}[Θ]) \, (Y - \operatorname{E}[Y])]
            = 0
    - book: Let $\bar Y$ be the mean of $n$ uncorrelated draws of $Y$. Its true square risk $R$, and its
        empirical square risk $L$ on those draws, have the expectations $$ \begin{aligned} \operatorname{E}
        R(\bar Y) &= \Bigl(1 + \frac1n\Bigr) \operatorname{Var} Y, \\ \operatorname{E} L(\bar Y) &= \Bigl(1
        - \frac1n\Bigr) \operatorname{Var} Y. \end{aligned} \label{eq-optimism} $$
      machine:
      - file: reference_impl/proofs/theorems/bias_variance.py
        function: the_sample_mean
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad d \ge 1,
          - \forall j \colon 1 \le j \le d\qquad \implies \operatorname{E}[{Y_{j}}^{2}] < \infty \mathrel{\text{and}}
            \operatorname{E}[Y_{j}] = \operatorname{E}[Y] \mathrel{\text{and}} \operatorname{E}[{(Y_{j}
            - \operatorname{E}[Y])}^{2}] = \operatorname{Var}(Y),
          - \forall j \colon \forall k \colon 1 \le j < k \mathrel{\text{and}} k \le d\qquad \implies
            \operatorname{E}[(Y_{j} - \operatorname{E}[Y]) \, (Y_{k} - \operatorname{E}[Y])] = 0,
          - \forall t \colon R(t) = \operatorname{E}[{(t - Y)}^{2}]
          claim:
          - \operatorname{E}\left[R\left(\frac{\sum\nolimits_{j = 1}^{d} Y_{j}}{d}\right)\right] = \left(1
            + \frac{1}{d}\right) \, \operatorname{Var}(Y),\qquad \operatorname{E}\left[\frac{\sum\nolimits_{j
            = 1}^{d} {\left(\frac{\sum\nolimits_{j = 1}^{d} Y_{j}}{d} - Y_{j}\right)}^{2}}{d}\right] =
            \left(1 - \frac{1}{d}\right) \, \operatorname{Var}(Y)
        note: The number of draws is written d.
    also_proved: []
    tests:
    - file: tests/theorems/test_model_error.py
      name: test_an_independent_prediction_pays_noise_squared_bias_and_variance
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_any_other_prediction_is_off_by_twice_its_covariance
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_the_sample_mean_loses_on_new_data_what_it_gains_on_its_own
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_uncorrelated_draws_need_not_be_independent
      is_property: false
    - file: tests/theorems/test_model_error.py
      name: test_no_other_factor_shrinks_the_mean_as_well
      is_property: true
    algorithm: []
  thm-bregman:
    title: The mean minimizes every Bregman risk
    setting: Let $\varphi$ be a strictly convex real function on an interval $I$, differentiable in the
      interior of $I$. Let $y_1, \dots, y_n$ lie in $I$ and have the mean $\bar y$, and let the prediction
      $\theta$ range over the interior of $I$. Let $\ell(\theta, y) = \varphi(y) - \varphi(\theta) - \varphi'(\theta)(y
      - \theta)$ be the Bregman loss, and $L(\theta)$ its average over the data. The same holds for data
      with weights $w_i \ge 0$ of positive sum, and their weighted mean.
    parts:
    - book: If $\bar y$ lies in the interior of $I$, then $$ L(\theta) = L(\bar y) + \ell(\theta, \bar
        y), \label{eq-bregman-risk} $$ and $\bar y$ is the only minimizer of the risk $L$.
      machine:
      - file: reference_impl/proofs/theorems/bregman.py
        function: mean_inside
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - y_{i} \in I\text{ at each point},\qquad \operatorname{avg}_{w}[y_{i}] \in J,\qquad θ \in J
          claim:
          - \operatorname{avg}_{w}[φ(y_{i}) - φ(θ) - φ'(θ) \, (y_{i} - θ)] = \operatorname{avg}_{w}[φ(y_{i})
            - φ(\operatorname{avg}_{w}[y_{i}]) - φ'(\operatorname{avg}_{w}[y_{i}]) \, (y_{i} - \operatorname{avg}_{w}[y_{i}])]
            + φ(\operatorname{avg}_{w}[y_{i}]) - (φ(θ) + φ'(θ) \, (\operatorname{avg}_{w}[y_{i}] - θ))
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - y_{i} \in I\text{ at each point},\qquad \operatorname{avg}_{w}[y_{i}] \in J
          claim:
          - θ \in \operatorname{argmin}_{t \in J} \operatorname{avg}_{w}[φ(y_{i}) - φ(t) - φ'(t) \, (y_{i}
            - t)]\qquad \iff θ = \operatorname{avg}_{w}[y_{i}]
    - book: If $\bar y$ is an end of $I$, then $L$ has no minimizer.
      machine:
      - file: reference_impl/proofs/theorems/bregman.py
        function: mean_at_an_end
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - y_{i} \in I\text{ at each point},\qquad \text{not } \text{(}\operatorname{avg}_{w}[y_{i}]
            \in J\text{)},\qquad θ \in J
          claim:
          - \exists t \colon t \in J \mathrel{\text{and}} \operatorname{avg}_{w}[φ(y_{i}) - φ(t) - φ'(t)
            \, (y_{i} - t)] < \operatorname{avg}_{w}[φ(y_{i}) - φ(θ) - φ'(θ) \, (y_{i} - θ)]
    also_proved:
    - file: reference_impl/proofs/losses/gamma.py
      function: shipped_code
      scope: for every sample
      facts:
      - the tangents of log and exp
      statements:
      - given:
        - y > 0,\qquad θ > 0
        claim:
        - \frac{y}{θ} - 1 - \operatorname{log}\left(\frac{y}{θ}\right) = -\operatorname{log}(y) - \left(-\operatorname{log}(θ)
          + \frac{-1}{θ} \, (y - θ)\right)
        name: Gamma loss
      - given:
        - y > 0,\qquad θ > 0
        claim:
        - \partial^-_{θ} \left(\frac{y}{θ} - 1 - \operatorname{log}\left(\frac{y}{θ}\right)\right) = \frac{\frac{θ
          - y}{θ}}{θ},\qquad \partial^+_{θ} \left(\frac{y}{θ} - 1 - \operatorname{log}\left(\frac{y}{θ}\right)\right)
          = \frac{\frac{θ - y}{θ}}{θ}
      - given:
        - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{y_{i}}{t} - 1 - \operatorname{log}\left(\frac{y_{i}}{t}\right)\right]\qquad
          \iff θ > 0 \mathrel{\text{and}} θ = \operatorname{avg}_{w}[y_{i}]
      - given:
        - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point},\qquad θ > 0,\qquad
          a > 0,\qquad θ < a \le \operatorname{avg}_{w}[y_{i}] \mathrel{\text{or}} \operatorname{avg}_{w}[y_{i}]
          \le a < θ
        claim:
        - \operatorname{avg}_{w}\left[\frac{y_{i}}{a} - 1 - \operatorname{log}\left(\frac{y_{i}}{a}\right)\right]
          < \operatorname{avg}_{w}\left[\frac{y_{i}}{θ} - 1 - \operatorname{log}\left(\frac{y_{i}}{θ}\right)\right]
    - file: reference_impl/proofs/losses/log_loss.py
      function: shipped_code
      scope: for every sample
      facts:
      - the tangents of log and exp
      statements:
      - given:
        - y = 0 \mathrel{\text{or}} y = 1,\qquad 0 < θ < 1
        claim:
        - -\left\{\begin{array}{ll} \operatorname{log}(θ) & \text{if } y = 1 \\ \operatorname{log}(1 -
          θ) & \text{else} \end{array}\right\} = y \, \operatorname{log}(y) + (1 - y) \, \operatorname{log}(1
          - y) - (θ \, \operatorname{log}(θ) + (1 - θ) \, \operatorname{log}(1 - θ) + (\operatorname{log}(θ)
          - \operatorname{log}(1 - θ)) \, (y - θ))
        name: Log loss
      - given:
        - y = 0 \mathrel{\text{or}} y = 1,\qquad 0 < θ < 1
        claim:
        - \partial^-_{θ} \left(-\left\{\begin{array}{ll} \operatorname{log}(θ) & \text{if } y = 1 \\ \operatorname{log}(1
          - θ) & \text{else} \end{array}\right\}\right) = \frac{\frac{θ - y}{θ}}{1 - θ},\qquad \partial^+_{θ}
          \left(-\left\{\begin{array}{ll} \operatorname{log}(θ) & \text{if } y = 1 \\ \operatorname{log}(1
          - θ) & \text{else} \end{array}\right\}\right) = \frac{\frac{θ - y}{θ}}{1 - θ}
      - given:
        - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = 0 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
          at each point}
        claim:
        - θ \in \operatorname{argmin}_{0 < t < 1} \operatorname{avg}_{w}\left[-\left\{\begin{array}{ll}
          \operatorname{log}(t) & \text{if } y_{i} = 1 \\ \operatorname{log}(1 - t) & \text{else} \end{array}\right\}\right]\qquad
          \iff 0 < θ < 1 \mathrel{\text{and}} θ = \operatorname{avg}_{w}[y_{i}]
    - file: reference_impl/proofs/losses/poisson.py
      function: shipped_code
      scope: for every sample
      facts:
      - the tangents of log and exp
      statements:
      - given:
        - y \ge 0,\qquad θ > 0
        claim:
        - θ - y + y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{y}{θ} & \text{if } y > 0
          \\ 1 & \text{else} \end{array}\right\}\right) = y \, \operatorname{log}(y) - y - (θ \, \operatorname{log}(θ)
          - θ + \operatorname{log}(θ) \, (y - θ))
        name: Poisson loss
      - given:
        - y \ge 0,\qquad θ > 0
        claim:
        - \partial^-_{θ} \left(θ - y + y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{y}{θ}
          & \text{if } y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right) = \frac{θ - y}{θ},\qquad
          \partial^+_{θ} \left(θ - y + y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{y}{θ}
          & \text{if } y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right) = \frac{θ - y}{θ}
      - given:
        - w \text{ weighs } n \text{ points},\qquad y_{i} \ge 0\text{ at each point}
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[t - y_{i} + y_{i} \, \operatorname{log}\left(\left\{\begin{array}{ll}
          \frac{y_{i}}{t} & \text{if } y_{i} > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]\qquad
          \iff θ > 0 \mathrel{\text{and}} θ = \operatorname{avg}_{w}[y_{i}]
    tests:
    - file: tests/theorems/test_bregman.py
      name: test_each_named_loss_is_the_bregman_loss_of_its_phi
      is_property: true
    - file: tests/theorems/test_bregman.py
      name: test_the_mean_is_the_only_minimizer_if_it_lies_inside
      is_property: true
    - file: tests/theorems/test_bregman.py
      name: test_the_log_loss_is_that_bregman_loss_on_two_classes
      is_property: true
    - file: tests/theorems/test_bregman.py
      name: test_the_gamma_loss_is_not_convex_in_theta
      is_property: false
    - file: tests/theorems/test_bregman.py
      name: test_if_the_mean_is_an_end_every_prediction_is_beaten_by_one_halfway_there
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_two_losses_for_the_mean_can_rank_forecasts_in_opposite_orders
      is_property: false
    algorithm: []
  thm-calibration:
    title: A convex surrogate gets the sign right if and only if its derivative at 0 is negative
    setting: Call a margin loss $\varphi(y\theta)$ *classification-calibrated* if, whenever one label
      is likelier, the infimum of its risk over the scores $\theta$ that lack that label's sign is above
      the infimum over all scores.
    parts:
    - book: A convex function $\varphi \ge 0$ on the real line is classification-calibrated if and only
        if it is differentiable at 0 and $\varphi'(0) < 0$.
      machine:
      - file: reference_impl/proofs/theorems/calibration.py
        function: calibrated_losses
        scope: ''
        facts: []
        statements:
        - given:
          - φ(a) \text{ is convex in } a,\qquad θ = 0,\qquad \partial^-_{θ} φ(θ) = s_-,\qquad \partial^+_{θ}
            φ(θ) = s_+
          claim:
          - \text{(}\forall η \colon 0 \le η \le 1 \mathrel{\text{and}} η \ne \tfrac{1}{2}\qquad \implies
            \text{(}\exists c \colon \exists ε \colon ε > 0 \mathrel{\text{and}} \text{(}\forall t \colon
            (2 \, η - 1) \, t \le 0\qquad \implies η \, φ(t) + (1 - η) \, φ(-t) \ge η \, φ(c) + (1 - η)
            \, φ(-c) + ε\text{)}\text{)}\text{)}\qquad \iff s_- = s_+ \mathrel{\text{and}} s_+ < 0
    - book: Let $Y$ be $-1$ or $+1$, let $\eta(x) = \operatorname{P}(Y = +1 \mid X = x)$, and put $$ M^*
        = \operatorname{E} \min\bigl(\eta(X), 1 - \eta(X)\bigr). \label{eq-bayes-error} $$ Let $f$ be
        a measurable score with a finite hinge risk $H(f)$. Let $M(f)$ be the probability of an error
        when we predict $+1$ where $f(X) > 0$, and $-1$ elsewhere. Then $$ M(f) - M^* \le H(f) - 2M^*.
        \label{eq-hinge-bound} $$
      machine:
      - file: reference_impl/proofs/theorems/calibration.py
        function: hinge_bounds_the_errors
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{E}[\left\lvert
            \max(0, 1 - Y \, f(X)) \right\rvert] < \infty
          claim:
          - \operatorname{P}\left(\left\{\begin{array}{ll} 1 & \text{if } f(X) > 0 \\ -1 & \text{else}
            \end{array}\right\} \ne Y\right) - \operatorname{E}[\min(\operatorname{P}(Y = 1 \mid X), 1
            - \operatorname{P}(Y = 1 \mid X))] \le \operatorname{E}[\max(0, 1 - Y \, f(X))] - 2 \, \operatorname{E}[\min(\operatorname{P}(Y
            = 1 \mid X), 1 - \operatorname{P}(Y = 1 \mid X))]
    also_proved: []
    tests:
    - file: tests/theorems/test_margins.py
      name: test_wrong_signs_stay_above_the_least_risk_iff_the_loss_falls_smoothly_at_zero
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_the_excess_of_errors_is_at_most_the_excess_hinge_risk
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_zero_is_always_best_under_the_perceptron_loss
      is_property: true
    algorithm: []
  thm-conditional-mean:
    title: The conditional mean minimizes the square risk
    setting: Let $\operatorname{E} Y^2 < \infty$, and let $\mu(x)$ and $\operatorname{Var}(Y \mid X =
      x)$ be the mean and the variance of $Y$ given $X = x$.
    parts:
    - book: Every measurable $f$ has the square risk $$ R(f) = \operatorname{E} \operatorname{Var}(Y \mid
        X) + \operatorname{E} \bigl[(f(X) - \mu(X))^2\bigr]. \label{eq-conditional-mean-risk} $$
      machine:
      - file: reference_impl/proofs/theorems/conditional_mean.py
        function: identity
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \operatorname{E}[\left\lvert \operatorname{Var}(Y \mid X) \right\rvert] < \infty,
          - \operatorname{E}[{(f(X) - Y)}^{2}] < \infty\qquad \iff \operatorname{E}[{(f(X) - \operatorname{E}[Y
            \mid X])}^{2}] < \infty,
          - \operatorname{E}[{(f(X) - Y)}^{2}] < \infty\qquad \implies \operatorname{E}[{(f(X) - Y)}^{2}]
            = \operatorname{E}[\operatorname{Var}(Y \mid X)] + \operatorname{E}[{(f(X) - \operatorname{E}[Y
            \mid X])}^{2}]
    - book: So $f$ minimizes $R$ if and only if $f(x) = \mu(x)$ for almost every $x$.
      machine:
      - file: reference_impl/proofs/theorems/conditional_mean.py
        function: minimizers
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}[{(g(X) - Y)}^{2}]\qquad \iff f(X) = \operatorname{E}[Y
            \mid X]\text{ a.s.}
    - book: For a vector $Y$ with $\operatorname{E} \lVert Y \rVert^2 < \infty$, a finite risk is the
        sum of such terms over the coordinates, and part 2 holds coordinate by coordinate.
      machine:
      - file: reference_impl/proofs/theorems/conditional_vectors.py
        function: vectors
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - d \ge 0,
          - \forall j \colon 1 \le j \le d\qquad \implies \operatorname{E}[{Y_{j}}^{2}] < \infty,
          - \operatorname{E}\left[\left\lvert \sum\nolimits_{j = 1}^{d} {(f_{j}(X) - Y_{j})}^{2} \right\rvert\right]
            < \infty
          claim:
          - \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} {(f_{j}(X) - Y_{j})}^{2}\right] = \sum\nolimits_{j
            = 1}^{d} (\operatorname{E}[\operatorname{Var}(Y_{j} \mid X)] + \operatorname{E}[{(f_{j}(X)
            - \operatorname{E}[Y_{j} \mid X])}^{2}])
        - given:
          - d \ge 0,
          - \forall j \colon 1 \le j \le d\qquad \implies \operatorname{E}[{Y_{j}}^{2}] < \infty
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies f_{j}(X) = \operatorname{E}[Y_{j} \mid
            X]\text{ a.s.}\text{)}\qquad \iff f \in \operatorname{argmin}_{g} \operatorname{E}\left[\sum\nolimits_{j
            = 1}^{d} {(g_{j}(X) - Y_{j})}^{2}\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_conditional_mean.py
      name: test_the_risk_is_the_noise_plus_the_squared_distance_from_the_conditional_mean
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_every_other_predictor_is_worse_unless_it_differs_with_probability_zero
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_for_vectors_it_holds_coordinate_by_coordinate
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_the_laws_of_total_expectation_and_total_variance
      is_property: true
    algorithm: []
  thm-conditional-median:
    title: A conditional median minimizes the absolute risk
    setting: Let $\operatorname{E} \lvert Y \rvert < \infty$.
    parts:
    - book: A measurable $f$ minimizes $\operatorname{E} \lvert f(X) - Y \rvert$ if and only if $f(x)$
        is a median of $Y$ given $X = x$, for almost every $x$.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: medians
        scope: for every joint distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        - conditional laws
        - measurable choice
        statements:
        - given:
          - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}[\left\lvert g(X) - Y \right\rvert]\qquad
            \iff \operatorname{P}(Y < f(X) \mid X) \le \tfrac{1}{2} \le \operatorname{P}(Y \le f(X) \mid
            X)\text{ a.s.}
    - book: Some measurable function gives the lowest conditional median at almost every $x$, so a minimizer
        exists.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: lowest_median
        scope: for every joint distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        - conditional laws
        - measurable choice
        statements:
        - given:
          - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \exists f \colon f(X) \in \operatorname{argmin}_{\operatorname{P}(Y < t \mid X) \le \tfrac{1}{2}
            \le \operatorname{P}(Y \le t \mid X)} t\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}[\left\lvert g(X) - Y \right\rvert]
    also_proved: []
    tests:
    - file: tests/theorems/test_conditional_median.py
      name: test_f_minimizes_the_absolute_risk_iff_it_is_a_conditional_median
      is_property: true
    - file: tests/theorems/test_conditional_median.py
      name: test_the_lowest_is_where_the_conditional_distribution_function_reaches_tau
      is_property: true
    - file: tests/theorems/test_conditional_median.py
      name: test_a_best_predictor_is_too_high_and_too_low_at_most_half_of_the_time
      is_property: true
    - file: tests/theorems/test_conditional_median.py
      name: test_the_mean_of_a_symmetric_law_is_one_of_its_medians
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_the_conditional_medians_do_not_determine_the_median
      is_property: true
    algorithm: []
  thm-conditional-quantile:
    title: A conditional quantile minimizes the pinball risk
    setting: Let $\operatorname{E} \lvert Y \rvert < \infty$ and $0 < \tau < 1$.
    parts:
    - book: A measurable $f$ minimizes the expected pinball loss of $f(X)$ at level $\tau$ if and only
        if $f(x)$ is a $\tau$-quantile of $Y$ given $X = x$, for almost every $x$.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: quantiles
        scope: for every joint distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        - conditional laws
        - measurable choice
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
            } g(X) \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert g(X) - Y \right\rvert\right]\qquad
            \iff \operatorname{P}(Y < f(X) \mid X) \le τ \le \operatorname{P}(Y \le f(X) \mid X)\text{
            a.s.}
    - book: Some measurable function gives the lowest conditional $\tau$-quantile at almost every $x$,
        so a minimizer exists.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: lowest_quantile
        scope: for every joint distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        - conditional laws
        - measurable choice
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \exists f \colon f(X) \in \operatorname{argmin}_{\operatorname{P}(Y < t \mid X) \le τ \le
            \operatorname{P}(Y \le t \mid X)} t\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } g(X) \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert g(X) -
            Y \right\rvert\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_conditional_median.py
      name: test_f_minimizes_the_tilted_risk_iff_it_is_a_conditional_quantile
      is_property: true
    - file: tests/theorems/test_conditional_median.py
      name: test_the_lowest_is_where_the_conditional_distribution_function_reaches_tau
      is_property: true
    - file: tests/theorems/test_conditional_median.py
      name: test_a_trend_and_a_spread_carry_the_quantiles_of_the_noise
      is_property: true
    algorithm: []
  thm-convex-risk:
    title: The risk is convex
    setting: ''
    parts:
    - book: For each fixed $y$, the square loss (of numbers or of vectors), the absolute loss and the
        pinball loss (with $0 \le \tau \le 1$) are convex in $\theta$. For each $y > 0$, the fractional
        loss is convex on $\theta > 0$.
      machine:
      - file: reference_impl/proofs/theorems/convexity.py
        function: convex_losses
        scope: ''
        facts:
        - the tangents of log and exp
        statements:
        - given: []
          claim:
          - '{(a - y)}^{2} \text{ is convex in } a'
          name: Square loss
        - given: []
          claim:
          - \left\lvert a - y \right\rvert \text{ is convex in } a
          name: Absolute loss
        - given:
          - 0 \le τ \le 1
          claim:
          - \left\{\begin{array}{ll} 1 - τ & \text{if } a \ge y \\ τ & \text{else} \end{array}\right\}
            \, \left\lvert a - y \right\rvert \text{ is convex in } a
          name: Tilted loss
        - given:
          - y > 0
          claim:
          - \frac{\left\lvert a - y \right\rvert}{\min(a, y)} \text{ is convex in } a \text{ on } \{a
            > 0\}
          name: Fractional loss
        - given:
          - y > 0
          claim:
          - \frac{\left\lvert a - y \right\rvert}{\left\lvert y \right\rvert} \text{ is convex in } a
            \text{ on } \{a > 0\}
          name: Percentage loss
        - given:
          - 0 < τ < 1
          claim:
          - \left\{\begin{array}{ll} 1 - τ & \text{if } a \ge y \\ τ & \text{else} \end{array}\right\}
            \, {(a - y)}^{2} \text{ is convex in } a
          name: Expectile loss
        - given:
          - δ > 0
          claim:
          - \min(\left\lvert a - y \right\rvert, δ) \, \left(\left\lvert a - y \right\rvert - \frac{\min(\left\lvert
            a - y \right\rvert, δ)}{2}\right) \text{ is convex in } a
          name: Huber loss
        - given:
          - y \ge 0
          claim:
          - a - y + y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{y}{a} & \text{if } y >
            0 \\ 1 & \text{else} \end{array}\right\}\right) \text{ is convex in } a \text{ on } \{a >
            0\}
          name: Poisson loss
        - given:
          - y = 0 \mathrel{\text{or}} y = 1
          claim:
          - -\left\{\begin{array}{ll} \operatorname{log}(a) & \text{if } y = 1 \\ \operatorname{log}(1
            - a) & \text{else} \end{array}\right\} \text{ is convex in } a \text{ on } \{0 < a < 1\}
          name: Log loss
        - given:
          - y = -1 \mathrel{\text{or}} y = 1
          claim:
          - \max(0, 1 - y \, a) \text{ is convex in } a
          name: Hinge loss
        - given:
          - y = -1 \mathrel{\text{or}} y = 1
          claim:
          - \operatorname{log}(1 + \operatorname{exp}((-y) \, a)) \text{ is convex in } a
          name: Logistic loss
        - given:
          - y = -1 \mathrel{\text{or}} y = 1
          claim:
          - \operatorname{exp}((-y) \, a) \text{ is convex in } a
          name: Exponential loss
        - given:
          - d \ge 0
          claim:
          - \sum\nolimits_{j = 1}^{d} {(a_{j} - y_{j})}^{2} \text{ is convex in } a
          name: Square loss of vectors
        note: This also covers the convex losses of later chapters, which is why it assumes facts about
          the logarithm.
    - book: A weighted average of convex functions, with nonnegative weights, is convex.
      machine:
      - file: reference_impl/proofs/theorems/convexity.py
        function: convex_averages
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad f(a, i) \text{ is convex in } a \in I\text{ at each
            point}
          claim:
          - \operatorname{avg}_{w}[f(a, i)] \text{ is convex in } a \in I
        - given:
          - w \text{ weighs } n \text{ points},\qquad f(a, i) \text{ is convex in } a\text{ at each point}
          claim:
          - \operatorname{avg}_{w}[f(a, i)] \text{ is convex in } a
    - book: Hence the risk, the average loss over any data, is convex under each of these losses.
      machine:
      - file: reference_impl/proofs/theorems/convexity.py
        function: convex_risks
        scope: for every sample
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - w \text{ weighs } n \text{ points}
          claim:
          - \operatorname{avg}_{w}[{(a - y_{i})}^{2}] \text{ is convex in } a
          name: Square loss
        - given:
          - w \text{ weighs } n \text{ points}
          claim:
          - \operatorname{avg}_{w}[\left\lvert a - y_{i} \right\rvert] \text{ is convex in } a
          name: Absolute loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1
          claim:
          - \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } a \ge y_{i} \\ τ &
            \text{else} \end{array}\right\} \, \left\lvert a - y_{i} \right\rvert\right] \text{ is convex
            in } a
          name: Tilted loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[\frac{\left\lvert a - y_{i} \right\rvert}{\min(a, y_{i})}\right]
            \text{ is convex in } a \text{ on } \{a > 0\}
          name: Fractional loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[\frac{\left\lvert a - y_{i} \right\rvert}{\left\lvert y_{i} \right\rvert}\right]
            \text{ is convex in } a \text{ on } \{a > 0\}
          name: Percentage loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1
          claim:
          - \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } a \ge y_{i} \\ τ &
            \text{else} \end{array}\right\} \, {(a - y_{i})}^{2}\right] \text{ is convex in } a
          name: Expectile loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad δ > 0
          claim:
          - \operatorname{avg}_{w}\left[\min(\left\lvert a - y_{i} \right\rvert, δ) \, \left(\left\lvert
            a - y_{i} \right\rvert - \frac{\min(\left\lvert a - y_{i} \right\rvert, δ)}{2}\right)\right]
            \text{ is convex in } a
          name: Huber loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} \ge 0\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[a - y_{i} + y_{i} \, \operatorname{log}\left(\left\{\begin{array}{ll}
            \frac{y_{i}}{a} & \text{if } y_{i} > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]
            \text{ is convex in } a \text{ on } \{a > 0\}
          name: Poisson loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = 0 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
            at each point}
          claim:
          - \operatorname{avg}_{w}\left[-\left\{\begin{array}{ll} \operatorname{log}(a) & \text{if } y_{i}
            = 1 \\ \operatorname{log}(1 - a) & \text{else} \end{array}\right\}\right] \text{ is convex
            in } a \text{ on } \{0 < a < 1\}
          name: Log loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
            at each point}
          claim:
          - \operatorname{avg}_{w}[\max(0, 1 - y_{i} \, a)] \text{ is convex in } a
          name: Hinge loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
            at each point}
          claim:
          - \operatorname{avg}_{w}[\operatorname{log}(1 + \operatorname{exp}((-y_{i}) \, a))] \text{ is
            convex in } a
          name: Logistic loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
            at each point}
          claim:
          - \operatorname{avg}_{w}[\operatorname{exp}((-y_{i}) \, a)] \text{ is convex in } a
          name: Exponential loss
        - given:
          - w \text{ weighs } n \text{ points},\qquad d \ge 0
          claim:
          - \operatorname{avg}_{w}\left[\sum\nolimits_{j = 1}^{d} {(a_{j} - y_{i, j})}^{2}\right] \text{
            is convex in } a
          name: Square loss of vectors
    also_proved: []
    tests:
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_of_a_loss_never_decrease
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slope_of_a_chord_grows_as_either_end_moves_right
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_a_convex_loss_need_not_give_a_risk_convex_in_the_parameters
      is_property: false
    - file: tests/theorems/test_foundations.py
      name: test_doubling_a_residual_quadruples_the_square_loss_and_doubles_the_absolute
      is_property: true
    algorithm: []
  thm-costs:
    title: The best action has the least expected cost
    setting: Let there be finitely many labels and actions, at least one of each. Let the action $a$ cost
      $C(a, k) \ge 0$ when the label $Y$ is $k$. Write $p_k = \operatorname{P}(Y = k)$ and $p_k(x) = \operatorname{P}(Y
      = k \mid X = x)$.
    parts:
    - book: An action $a$ is best if and only if it minimizes $\sum_k C(a, k) \, p_k$.
      machine:
      - file: reference_impl/proofs/theorems/costs.py
        function: least_expected_cost
        scope: for every distribution
        facts: []
        statements:
        - given:
          - Y \in [d]\text{ a.s.}
          claim:
          - \operatorname{E}[C(θ, Y)] = \sum\nolimits_{j = 1}^{d} C(θ, j) \, \operatorname{P}(Y = j)
        - given:
          - Y \in [d]\text{ a.s.}
          claim:
          - θ \in \operatorname{argmin}_{t \in [m]} \operatorname{E}[C(t, Y)]\qquad \iff θ \in \operatorname{argmin}_{t
            \in [m]} \left(\sum\nolimits_{j = 1}^{d} C(t, j) \, \operatorname{P}(Y = j)\right)
    - book: Given an input, a measurable rule $f$ minimizes $\operatorname{E} C(f(X), Y)$ if and only
        if $f(x)$ minimizes $\sum_k C(a, k) \, p_k(x)$ for almost every $x$. Such a rule exists.
      machine:
      - file: reference_impl/proofs/theorems/costs.py
        function: at_each_input
        scope: for every joint distribution
        facts:
        - conditional laws
        - measurable choice
        statements:
        - given:
          - m \ge 1,
          - \forall a \colon \forall b \colon C(a, b) \ge 0,
          - Y \in [d]\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) \in [m]\text{ a.s.}} \operatorname{E}[C(g(X), Y)]\qquad
            \iff f(X) \in \operatorname{argmin}_{t \in [m]} \left(\sum\nolimits_{j = 1}^{d} C(t, j) \,
            \operatorname{P}(Y = j \mid X)\right)\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) \in [m]\text{ a.s.}} \operatorname{E}[C(g(X),
            Y)]
    - book: Let the labels and the actions be $-1$ and $+1$, and let $\eta = \operatorname{P}(Y = +1)$.
        Let a *false alarm*, the action $+1$ at the label $-1$, cost $c_0 > 0$. Let a *miss*, the reverse,
        cost $c_1 > 0$, and a right answer nothing. Then $+1$ is best if and only if $$ \eta \ge \frac{c_0}{c_0
        + c_1}, \label{eq-cost-threshold} $$ and $-1$ is best if and only if $\eta$ is at most this threshold.
        Equivalently, an action is best if and only if it is a [quantile][thm-true-quantile] of $Y$ at
        the level $c_1/(c_0 + c_1)$.
      machine:
      - file: reference_impl/proofs/theorems/costs.py
        function: threshold
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \left\lvert Y \right\rvert = 1\text{ a.s.},\qquad c₀ > 0,\qquad c₁ > 0
          claim:
          - 1 \in \operatorname{argmin}_{\left\lvert t \right\rvert = 1} \operatorname{E}[c₀ \, \mathbf{1}\{t
            > Y\} + c₁ \, \mathbf{1}\{t < Y\}]\qquad \iff \operatorname{P}(Y = 1) \ge \frac{c₀}{c₀ + c₁},
          - \operatorname{P}(Y = 1) \ge \frac{c₀}{c₀ + c₁}\qquad \iff \operatorname{P}(Y < 1) \le \frac{c₁}{c₀
            + c₁} \le \operatorname{P}(Y \le 1)
        - given:
          - \left\lvert Y \right\rvert = 1\text{ a.s.},\qquad c₀ > 0,\qquad c₁ > 0
          claim:
          - -1 \in \operatorname{argmin}_{\left\lvert t \right\rvert = 1} \operatorname{E}[c₀ \, \mathbf{1}\{t
            > Y\} + c₁ \, \mathbf{1}\{t < Y\}]\qquad \iff \operatorname{P}(Y = 1) \le \frac{c₀}{c₀ + c₁},
          - \operatorname{P}(Y = 1) \le \frac{c₀}{c₀ + c₁}\qquad \iff \operatorname{P}(Y < -1) \le \frac{c₁}{c₀
            + c₁} \le \operatorname{P}(Y \le -1)
    - book: 'Let the actions be the labels, under the 0–1 loss, and one more: to *abstain*, at the fixed
        cost $\delta$. Abstaining is best if and only if $\max_k p_k \le 1 - \delta$. A label $k$ is best
        if and only if it is a mode and $p_k \ge 1 - \delta$.'
      machine:
      - file: reference_impl/proofs/theorems/costs.py
        function: abstention
        scope: for every distribution
        facts: []
        statements:
        - given: []
          claim:
          - \text{(}\forall t \colon t \ne 0\qquad \implies \operatorname{P}(Y = t) \le 1 - δ\text{)}\qquad
            \iff 0 \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} δ & \text{if
            } t = 0 \\ \mathbf{1}\{t \ne Y\} & \text{else} \end{array}\right\}\right]
        - given:
          - θ \ne 0
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} δ & \text{if
            } t = 0 \\ \mathbf{1}\{t \ne Y\} & \text{else} \end{array}\right\}\right]\qquad \iff \text{(}\forall
            t \colon t \ne 0\qquad \implies \operatorname{P}(Y = t) \le \operatorname{P}(Y = θ)\text{)}
            \mathrel{\text{and}} \operatorname{P}(Y = θ) \ge 1 - δ
    also_proved: []
    tests:
    - file: tests/theorems/test_mistakes.py
      name: test_an_alarm_can_be_best_below_one_half
      is_property: false
    - file: tests/theorems/test_mode.py
      name: test_the_best_actions_have_the_least_expected_cost
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_a_rule_is_unbeaten_iff_it_is_cheapest_at_each_input
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_the_alarm_is_best_from_the_threshold_up_and_is_a_quantile
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_abstaining_is_best_iff_no_label_is_likely_enough
      is_property: true
    algorithm: []
  thm-crps:
    title: The CRPS asks for the whole distribution
    setting: Let $F$ be the distribution function of a forecast with a finite mean, and let $$ \operatorname{CRPS}(F,
      y) = \int \bigl( F(z) - \mathbf{1}\{y \le z\} \bigr)^2 \, dz. \label{eq-crps} $$ Write $\ell_\tau$
      for the pinball loss at level $\tau$.
    parts:
    - book: If $X$ and $X'$ are independent draws from $F$, then $$ \operatorname{CRPS}(F, y) = \operatorname{E}
        \lvert X - y \rvert - \tfrac12 \operatorname{E} \lvert X - X' \rvert. \label{eq-crps-distances}
        $$
      machine:
      - file: reference_impl/proofs/theorems/crps.py
        function: two_distances
        scope: for finite distributions
        facts: []
        statements:
        - given:
          - d \ge 0,
          - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
            z_{i} < z_{j},
          - \text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} X = z_{k}\text{)}\text{ a.s.},
          - \forall t \colon R(t) = \operatorname{E}[\left\lvert X - t \right\rvert],
          - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} y = z_{k}
          claim:
          - \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, {(\operatorname{P}(X \le z_{j}) - \mathbf{1}\{y
            \le z_{j}\})}^{2} = R(y) - \tfrac{1}{2} \, \operatorname{E}[R(X)]
        note: The distributions and the outcome lie on a grid z, so each integral is a sum over its cells.
          R(t) is the mean distance from X to t, so E R(X) is that between two independent draws.
    - book: If $F^{-1}(\tau)$ is the lowest $\tau$-quantile of $F$, then $$ \operatorname{CRPS}(F, y)
        = 2 \int_0^1 \ell_\tau \bigl( F^{-1}(\tau), y \bigr) \, d\tau. \label{eq-crps-quantiles} $$
      machine:
      - file: reference_impl/proofs/theorems/crps.py
        function: every_level
        scope: for finite distributions
        facts: []
        statements:
        - given:
          - d \ge 0,
          - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
            z_{i} < z_{j},
          - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} y = z_{k},
          - F(z_{1}) = 0,\qquad F(z_{d + 1}) = 1
          claim:
          - \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, {(F(z_{j}) - \mathbf{1}\{y \le z_{j}\})}^{2}
            = 2 \, \left(\sum\nolimits_{j = 1}^{d} (F(z_{j + 1}) - F(z_{j})) \, \left\{\begin{array}{ll}
            1 - \frac{F(z_{j}) + F(z_{j + 1})}{2} & \text{if } z_{j + 1} \ge y \\ \frac{F(z_{j}) + F(z_{j
            + 1})}{2} & \text{else} \end{array}\right\} \, \left\lvert z_{j + 1} - y \right\rvert\right)
        note: The loss is linear in the level. So the levels that share a quantile add their length times
          the loss at their midpoint.
    - book: If $Y$ has the distribution function $G$ and a finite mean, then the only minimizer of the
        risk is $F = G$, and $$ \operatorname{E} \operatorname{CRPS}(F, Y) = \int G\,(1 - G) \, dz + \int
        (F - G)^2 \, dz. \label{eq-crps-risk} $$
      machine:
      - file: reference_impl/proofs/theorems/crps.py
        function: strictly_proper
        scope: for finite distributions
        facts: []
        statements:
        - given:
          - d \ge 0,
          - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
            z_{i} < z_{j},
          - \text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} Y = z_{k}\text{)}\text{ a.s.}
          claim:
          - \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, {(F(z_{j}) - \mathbf{1}\{Y
            \le z_{j}\})}^{2}\right] = \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, \operatorname{P}(Y
            \le z_{j}) \, (1 - \operatorname{P}(Y \le z_{j})) + \sum\nolimits_{j = 1}^{d} (z_{j + 1} -
            z_{j}) \, {(F(z_{j}) - \operatorname{P}(Y \le z_{j}))}^{2},\qquad \operatorname{E}\left[\sum\nolimits_{j
            = 1}^{d} (z_{j + 1} - z_{j}) \, {(F(z_{j}) - \mathbf{1}\{Y \le z_{j}\})}^{2}\right] \ge \sum\nolimits_{j
            = 1}^{d} (z_{j + 1} - z_{j}) \, \operatorname{P}(Y \le z_{j}) \, (1 - \operatorname{P}(Y \le
            z_{j})),
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies F(z_{j}) = \operatorname{P}(Y \le z_{j})\text{)}\qquad
            \iff \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, {(F(z_{j}) - \mathbf{1}\{Y
            \le z_{j}\})}^{2}\right] = \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, \operatorname{P}(Y
            \le z_{j}) \, (1 - \operatorname{P}(Y \le z_{j}))
    - book: For an ensemble $x_1 \le \dots \le x_m$, with $\tau_k = (k - \frac12)/m$, the right side of
        part 1 is $$ \begin{aligned} &\frac1m \sum_k \lvert x_k - y \rvert - \frac{1}{2m^2} \sum_{j, k}
        \lvert x_j - x_k \rvert \\ &\quad = \frac2m \sum_k \ell_{\tau_k}(x_k, y). \end{aligned} \label{eq-crps-ensemble}
        $$
      machine:
      - file: reference_impl/proofs/theorems/crps.py
        function: sorted_members
        scope: ''
        facts: []
        statements:
        - given:
          - d \ge 1,
          - \forall j \colon \forall k \colon 1 \le j \le k \mathrel{\text{and}} k \le d\qquad \implies
            x_{j} \le x_{k}
          claim:
          - \frac{\sum\nolimits_{j = 1}^{d} \left\lvert x_{j} - y \right\rvert}{d} - \frac{\sum\nolimits_{j
            = 1}^{d} \left(\sum\nolimits_{k = 1}^{d} \left\lvert x_{j} - x_{k} \right\rvert\right)}{2
            \, d \, d} = \frac{2}{d} \, \left(\sum\nolimits_{j = 1}^{d} \left\{\begin{array}{ll} 1 - \frac{j
            - \tfrac{1}{2}}{d} & \text{if } x_{j} \ge y \\ \frac{j - \tfrac{1}{2}}{d} & \text{else} \end{array}\right\}
            \, \left\lvert x_{j} - y \right\rvert\right)
        note: This is the second equality, with d members. The first is part 1.
    also_proved: []
    tests:
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_crps_is_a_distance_less_half_of_the_spread
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_crps_is_twice_the_pinball_loss_over_all_levels
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_excess_risk_is_the_squared_gap_between_the_distributions
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_an_ensemble_is_scored_by_sorting
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_only_the_fair_score_is_unbiased_for_the_source_of_the_members
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_four_members
      is_property: false
    algorithm: []
  thm-decomposition:
    title: A score is miscalibration, less discrimination, plus uncertainty
    setting: Let $S$ be the average loss of some predictions, and $S_c$ that of a best constant. Let $S_r$
      be the least average loss of a nondecreasing function of the predictions. Suppose that all three
      are finite and attained.
    parts:
    - book: 'The score splits into three terms: $$ S = \underbrace{(S - S_r)}_{\text{MCB}} - \underbrace{(S_c
        - S_r)}_{\text{DSC}} + \underbrace{S_c}_{\text{UNC}}. \label{eq-score-decomposition} $$'
      machine:
      - file: reference_impl/proofs/theorems/decomposition.py
        function: three_terms
        scope: for every joint distribution
        facts: []
        statements:
        - given: []
          claim:
          - \operatorname{E}[ℓ(X, Y)] = \operatorname{E}[ℓ(X, Y)] - \operatorname{E}[ℓ(f(X), Y)] - (\operatorname{E}[ℓ(c,
            Y)] - \operatorname{E}[ℓ(f(X), Y)]) + \operatorname{E}[ℓ(c, Y)]
        note: X is the prediction, f is the isotonic fit and c is a best constant.
    - book: The *miscalibration* MCB is not negative.
      machine:
      - file: reference_impl/proofs/theorems/decomposition.py
        function: miscalibration
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - f \in \operatorname{argmin}_{g \colon \text{(}\forall s \colon \forall t \colon s \le t \implies
            g(s) \le g(t)\text{)} \mathrel{\text{and}} g(X) \in I\text{ a.s.}} \operatorname{E}[ℓ(g(X),
            Y)],\qquad X \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert ℓ(X, Y) \right\rvert] <
            \infty
          claim:
          - \operatorname{E}[ℓ(f(X), Y)] \le \operatorname{E}[ℓ(X, Y)]
    - book: The *discrimination* DSC is not negative.
      machine:
      - file: reference_impl/proofs/theorems/decomposition.py
        function: discrimination
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - f \in \operatorname{argmin}_{g \colon \text{(}\forall s \colon \forall t \colon s \le t \implies
            g(s) \le g(t)\text{)} \mathrel{\text{and}} g(X) \in I\text{ a.s.}} \operatorname{E}[ℓ(g(X),
            Y)],\qquad c \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t, Y)]
          claim:
          - \operatorname{E}[ℓ(f(X), Y)] \le \operatorname{E}[ℓ(c, Y)]
    also_proved: []
    tests:
    - file: tests/theorems/test_recalibration.py
      name: test_no_term_is_negative_and_the_package_finds_each
      is_property: true
    - file: tests/theorems/test_recalibration.py
      name: test_a_recalibrated_forecast_keeps_only_its_discrimination
      is_property: true
    - file: tests/theorems/test_recalibration.py
      name: test_the_worked_values
      is_property: true
    algorithm: []
  thm-excess-risk:
    title: Excess risk is estimation error plus approximation error
    setting: Let the loss be nonnegative and measurable, and let $f$ belong to a set $\mathcal{H}$ of
      measurable predictors of finite true risk $R$. Let $R_{\mathcal{H}}$ be the infimum of $R$ over
      $\mathcal{H}$, and $R^*$ that over all measurable predictors.
    parts:
    - book: 'The excess risk is a sum of two errors, neither of which is negative: $$ R(f) - R^* = {\underbrace{R(f)
        - R_{\mathcal{H}}}_{\text{estimation}} + \underbrace{R_{\mathcal{H}} - R^*}_{\text{approximation}}}
        \label{eq-excess-risk} $$'
      machine:
      - file: reference_impl/proofs/theorems/excess_risk.py
        function: two_errors
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - \forall g \colon g \in H\qquad \implies \operatorname{E}[\left\lvert ℓ(\operatorname{predict}(g,
            X), Y) \right\rvert] < \infty,
          - \forall g \colon \operatorname{E}[\left\lvert ℓ(\operatorname{predict}(g, X), Y) \right\rvert]
            < \infty\qquad \implies R^* \le \operatorname{E}[ℓ(\operatorname{predict}(g, X), Y)],
          - \forall t \colon \text{(}\forall g \colon \operatorname{E}[\left\lvert ℓ(\operatorname{predict}(g,
            X), Y) \right\rvert] < \infty\qquad \implies t \le \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)]\text{)}\qquad \implies t \le R^*,
          - \forall g \colon g \in H\qquad \implies R_H \le \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)],
          - \forall t \colon \text{(}\forall g \colon g \in H\qquad \implies t \le \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)]\text{)}\qquad \implies t \le R_H,
          - f \in H
          claim:
          - \operatorname{E}[ℓ(\operatorname{predict}(f, X), Y)] - R^* = \operatorname{E}[ℓ(\operatorname{predict}(f,
            X), Y)] - R_H + R_H - R^*,\qquad R^* \le R_H \le \operatorname{E}[ℓ(\operatorname{predict}(f,
            X), Y)]
        note: Here and in part 2, R and L are any real functions, so g ranges over the predictors of finite
          risk.
    - book: If $f$ has the least empirical risk $L$ in $\mathcal{H}$, and $\lvert L(g) - R(g) \rvert \le
        \varepsilon$ for every $g$ in $\mathcal{H}$, then the estimation error of $f$ is at most $2\varepsilon$.
      machine:
      - file: reference_impl/proofs/theorems/excess_risk.py
        function: twice_the_gap
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - \forall g \colon g \in H\qquad \implies \operatorname{E}[\left\lvert ℓ(\operatorname{predict}(g,
            X), Y) \right\rvert] < \infty,
          - \forall g \colon g \in H\qquad \implies R_H \le \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)],
          - \forall t \colon \text{(}\forall g \colon g \in H\qquad \implies t \le \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)]\text{)}\qquad \implies t \le R_H,
          - f \in \operatorname{argmin}_{g \colon g \in H} L(g),
          - \forall g \colon g \in H\qquad \implies \left\lvert L(g) - \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)] \right\rvert \le ε
          claim:
          - \operatorname{E}[ℓ(\operatorname{predict}(f, X), Y)] - R_H \le 2 \, ε
    - book: Take the square loss, with $\operatorname{E} Y^2 < \infty$, and let $\mathcal{H}$ be the constants.
        The approximation error is $\operatorname{Var} \operatorname{E}[Y \mid X]$. If $Y_1, \dots, Y_n$
        are uncorrelated draws of $Y$, then [the fitted constant][thm-mean], their mean $\bar Y$, has
        the expected estimation error $(\operatorname{Var} Y)/n$.
      machine:
      - file: reference_impl/proofs/theorems/excess_risk.py
        function: approximation_by_a_constant
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad f \in \operatorname{argmin}_{g} \operatorname{E}[{(g(X)
            - Y)}^{2}],\qquad θ \in \operatorname{argmin}_{t} \operatorname{E}[{(t - Y)}^{2}]
          claim:
          - \operatorname{E}[{(θ - Y)}^{2}] - \operatorname{E}[{(f(X) - Y)}^{2}] = \operatorname{Var}(\operatorname{E}[Y
            \mid X])
          name: The approximation error
      - file: reference_impl/proofs/theorems/excess_risk.py
        function: estimation_by_the_mean
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad d \ge 1,
          - \forall j \colon 1 \le j \le d\qquad \implies \operatorname{E}[{Y_{j}}^{2}] < \infty \mathrel{\text{and}}
            \operatorname{E}[Y_{j}] = \operatorname{E}[Y] \mathrel{\text{and}} \operatorname{E}[{(Y_{j}
            - \operatorname{E}[Y])}^{2}] = \operatorname{Var}(Y),
          - \forall j \colon \forall k \colon 1 \le j < k \mathrel{\text{and}} k \le d\qquad \implies
            \operatorname{E}[(Y_{j} - \operatorname{E}[Y]) \, (Y_{k} - \operatorname{E}[Y])] = 0,
          - \forall t \colon R(t) = \operatorname{E}[{(t - Y)}^{2}],
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[{(t - Y)}^{2}]
          claim:
          - \operatorname{E}\left[R\left(\frac{\sum\nolimits_{j = 1}^{d} Y_{j}}{d}\right)\right] - R(θ)
            = \frac{\operatorname{Var}(Y)}{d}
          name: The estimation error
        note: The number of draws is written d.
    also_proved: []
    tests:
    - file: tests/theorems/test_model_error.py
      name: test_no_hypothesis_space_gets_below_the_bayes_risk
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_the_estimation_error_is_at_most_twice_the_largest_gap
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_the_bound_holds_where_the_sample_can_reverse_the_ranking
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_the_factor_of_two_is_reached
      is_property: false
    - file: tests/theorems/test_model_error.py
      name: test_the_constants_miss_the_variance_of_the_conditional_mean
      is_property: true
    - file: tests/theorems/test_model_error.py
      name: test_the_sample_mean_has_the_expected_estimation_error_var_over_n
      is_property: true
    algorithm: []
  thm-expectile:
    title: The expectile minimizes the asymmetric square risk
    setting: Let $y_1, \dots, y_n$ be real numbers, let $0 < \tau < 1$, and write $u_+ = \max(u, 0)$.
      For data with weights $w_i \ge 0$ of positive sum, multiply the $i$th term of each sum by $w_i$.
    parts:
    - book: The average of $\tau (y_i - \theta)_+^2 + (1 - \tau)(\theta - y_i)_+^2$, which is the risk
        under the expectile loss, has exactly one minimizer, the *$\tau$-expectile*.
      machine:
      - file: reference_impl/proofs/losses/expectile.py
        function: exactly_one_minimizer
        scope: for every sample
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1
          claim:
          - \exists! \, θ \colon θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]
    - book: It is the only solution $\theta$ of $$ \tau \sum_i (y_i - \theta)_+ = (1 - \tau) \sum_i (\theta
        - y_i)_+. \label{eq-expectile-balance} $$
      machine:
      - file: reference_impl/proofs/losses/expectile.py
        function: balance
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
            \iff τ \, \operatorname{avg}_{w}[(y_{i} - θ) \, \mathbf{1}\{y_{i} > θ\}] = (1 - τ) \, \operatorname{avg}_{w}[(θ
            - y_{i}) \, \mathbf{1}\{θ > y_{i}\}]
    - book: It lies between the least and the greatest observation.
      machine:
      - file: reference_impl/proofs/losses/expectile.py
        function: within_the_data
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1,\qquad a \le y_{i} \le b\text{ at each
            point}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
            \implies a \le θ \le b
    also_proved:
    - file: reference_impl/proofs/losses/expectile.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - 0 < τ < 1
        claim:
        - \left\{\begin{array}{ll} 1 - τ & \text{if } y \ge y \\ τ & \text{else} \end{array}\right\} \,
          {(y - y)}^{2} = 0,\qquad \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge y \\ τ & \text{else}
          \end{array}\right\} \, {(θ - y)}^{2} \ge 0
      - given:
        - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ &
          \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
          \iff \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 2 \, (1 - τ) & \text{if } θ \ge y_{i}
          \\ 2 \, τ & \text{else} \end{array}\right\} \, (θ - y_{i})\right] \le 0 \le \operatorname{avg}_{w}\left[\left\{\begin{array}{ll}
          2 \, (1 - τ) & \text{if } θ \ge y_{i} \\ 2 \, τ & \text{else} \end{array}\right\} \, (θ - y_{i})\right]
      - given:
        - y_{1} = 0,\qquad y_{2} = 10,\qquad τ = 0.9
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 2}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
          \iff θ = 9,
        - θ = 9\qquad \implies \operatorname{avg}_{i \le 2}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
          } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(θ - y_{i})}^{2}\right] = \tfrac{9}{2}
      - given:
        - y_{1} = 0,\qquad y_{2} = 10,\qquad τ = \tfrac{1}{4}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 2}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
          \iff θ = \tfrac{5}{2},
        - θ = \tfrac{5}{2}\qquad \implies \operatorname{avg}_{i \le 2}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(θ - y_{i})}^{2}\right]
          = \tfrac{75}{8}
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_expectile.py
      name: test_the_only_minimizer_is_the_only_solution_of_the_balance
      is_property: true
    - file: tests/theorems/test_expectile.py
      name: test_it_is_the_mean_with_weight_tau_above_it_and_one_minus_tau_elsewhere
      is_property: true
    - file: tests/theorems/test_expectile.py
      name: test_for_two_points_it_moves_steadily_from_one_to_the_other
      is_property: true
    - file: tests/theorems/test_expectile.py
      name: test_at_one_half_it_is_the_mean
      is_property: true
    - file: tests/theorems/test_expectile.py
      name: test_worked_expectiles
      is_property: false
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/expectile.py
      function: expectile
      scope: for every sample
      facts:
      - the intermediate value theorem
      - continuity of measure
      statements:
      - given:
        - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ &
          \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, {(t - y_{i})}^{2}\right]\qquad
          \iff θ = r
        call: expectile(y, w, tau)
        returns: r
  thm-exponential:
    title: The exponential loss asks for half of the log-odds
    setting: Let $Y$ be $-1$ or $+1$, with $\eta = \operatorname{P}(Y = +1)$ and $\eta(x) = \operatorname{P}(Y
      = +1 \mid X = x)$. A score $\theta$ has the risk $R(\theta) = \operatorname{E} \varphi(Y\theta)$,
      where $\varphi(m) = e^{-m}$.
    parts:
    - book: If $0 < \eta < 1$, the only minimizer of $R$ is $$ \theta^* = \frac12 \log \frac{\eta}{1 -
        \eta}. \label{eq-half-log-odds} $$ The least risk is $2\sqrt{\eta(1 - \eta)}$.
      machine:
      - file: reference_impl/proofs/losses/exponential.py
        function: minimizer
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\operatorname{exp}((-Y) \, t)]\qquad \iff
            θ = \frac{\operatorname{log}\left(\frac{\operatorname{P}(Y = 1)}{1 - \operatorname{P}(Y =
            1)}\right)}{2}
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1
          claim:
          - \operatorname{E}\left[\operatorname{exp}\left((-Y) \cdot \frac{\operatorname{log}\left(\frac{\operatorname{P}(Y
            = 1)}{1 - \operatorname{P}(Y = 1)}\right)}{2}\right)\right] > 0,\qquad {\operatorname{E}\left[\operatorname{exp}\left((-Y)
            \cdot \frac{\operatorname{log}\left(\frac{\operatorname{P}(Y = 1)}{1 - \operatorname{P}(Y
            = 1)}\right)}{2}\right)\right]}^{2} = 4 \, \operatorname{P}(Y = 1) \, (1 - \operatorname{P}(Y
            = 1))
    - book: If $\eta = 1$, then $R$ decreases strictly, and if $\eta = 0$ it increases strictly. So there
        is no minimizer.
      machine:
      - file: reference_impl/proofs/losses/exponential.py
        function: one_class
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 1,\qquad θ < t
          claim:
          - \operatorname{E}[\operatorname{exp}((-Y) \, t)] < \operatorname{E}[\operatorname{exp}((-Y)
            \, θ)]
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 1
          claim:
          - \exists t \colon \operatorname{E}[\operatorname{exp}((-Y) \, t)] < \operatorname{E}[\operatorname{exp}((-Y)
            \, θ)]
          name: No θ is a minimizer
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 0,\qquad -θ < -t
          claim:
          - \operatorname{E}[\operatorname{exp}((-Y) \, t)] < \operatorname{E}[\operatorname{exp}((-Y)
            \, θ)]
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 0
          claim:
          - \exists t \colon \operatorname{E}[\operatorname{exp}((-Y) \, t)] < \operatorname{E}[\operatorname{exp}((-Y)
            \, θ)]
          name: No θ is a minimizer
    - book: If $0 < \eta(X) < 1$ almost surely, a predictor $f$ has the least risk if and only if $f(x)$
        is half of the log-odds of $\eta(x)$ for almost every $x$. Such a predictor exists.
      machine:
      - file: reference_impl/proofs/losses/exponential.py
        function: best_predictor
        scope: for every joint distribution
        facts:
        - conditional laws
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1 \mid X) < 1\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}[\operatorname{exp}((-Y) \, g(X))]\qquad \iff
            f(X) = \frac{\operatorname{log}\left(\frac{\operatorname{P}(Y = 1 \mid X)}{1 - \operatorname{P}(Y
            = 1 \mid X)}\right)}{2}\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}[\operatorname{exp}((-Y)
            \, g(X))]
    also_proved:
    - file: reference_impl/proofs/losses/exponential.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      - the tangents of log and exp
      statements:
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - \operatorname{E}[\operatorname{exp}((-Y) \, θ)] = \operatorname{P}(Y = 1) \, \operatorname{exp}((-1)
          \, θ) + (1 - \operatorname{P}(Y = 1)) \, \operatorname{exp}(1 \, θ)
      - given:
        - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
          at each point}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\operatorname{exp}((-y_{i}) \, t)]\qquad
          \iff \operatorname{avg}_{w}[(-y_{i}) \, \operatorname{exp}((-y_{i}) \, θ)] \le 0 \le \operatorname{avg}_{w}[(-y_{i})
          \, \operatorname{exp}((-y_{i}) \, θ)]
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_half_the_log_odds_alone_reach_twice_the_root_of_the_two_shares
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_on_one_class_the_risk_falls_for_ever
      is_property: false
    - file: tests/theorems/test_margins.py
      name: test_the_best_predictor_is_a_multiple_of_the_conditional_log_odds
      is_property: false
    - file: tests/theorems/test_margins.py
      name: test_three_of_one_class_and_one_of_the_other
      is_property: false
    algorithm: []
  thm-fractional-middle:
    title: The fractional middle minimizes the fractional risk
    setting: Let $0 < y_1 \le \dots \le y_n$, and for $\theta > 0$ let $L(\theta)$ be the average of the
      fractional losses $\max(\theta/y_i,\, y_i/\theta) - 1$.
    parts:
    - book: $L$ has kinks at the data, is strictly convex in $\log\theta$, and has exactly one minimizer.
      machine:
      - file: reference_impl/proofs/losses/fractional.py
        function: shape
        scope: for every sample
        facts:
        - the intermediate value theorem
        - continuity of measure
        - the tangents of log and exp
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point},\qquad θ > 0
          claim:
          - \partial^-_{θ} \operatorname{avg}_{w}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
            y_{i})}\right] = \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} \frac{1}{y_{i}} & \text{if
            } y_{i} < θ \\ \frac{\frac{-y_{i}}{θ}}{θ} & \text{else} \end{array}\right\}\right],\qquad
            \partial^+_{θ} \operatorname{avg}_{w}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
            y_{i})}\right] = \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} \frac{1}{y_{i}} & \text{if
            } y_{i} < θ \\ \frac{\frac{-y_{i}}{θ}}{θ} & \text{else} \end{array}\right\}\right] + \frac{2
            \, \operatorname{share}_{w}(y_{i} = θ)}{θ}
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[\frac{\left\lvert \operatorname{exp}(a) - y_{i} \right\rvert}{\min(\operatorname{exp}(a),
            y_{i})}\right] \text{ is strictly convex in } a
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - \exists! \, θ \colon θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert
            t - y_{i} \right\rvert}{\min(t, y_{i})}\right]
    - book: A number $\theta > 0$ is that minimizer if and only if $$ \theta^2 \sum_{y_i < \theta} \frac{1}{y_i}
        \le \sum_{y_i \ge \theta} y_i \qquad \text{and} \qquad \sum_{y_i > \theta} y_i \le \theta^2 \sum_{y_i
        \le \theta} \frac{1}{y_i}. \label{eq-fractional-condition} $$
      machine:
      - file: reference_impl/proofs/losses/fractional.py
        function: balance
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ > 0 \mathrel{\text{and}} {θ}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}}
            \, \mathbf{1}\{y_{i} < θ\}\right] \le \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{y_{i} \ge
            θ\}] \mathrel{\text{and}} \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{y_{i} > θ\}] \le {θ}^{2}
            \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{y_{i} \le θ\}\right]
    - book: To find it, put $A_k = \sum_{i \le k} 1/y_i$ and $B_k = \sum_{i > k} y_i$. Take the least
        $k$ among $1, \dots, n - 1$ with $B_k / A_k \le y_{k+1}^2$, or $k = n$ if there is none. The minimizer
        is $$ \theta = \max\Bigl(y_k,\, \sqrt{B_k / A_k}\Bigr). \label{eq-fractional-formula} $$
      machine:
      - file: reference_impl/proofs/losses/fractional.py
        function: closed_form
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad w_{1} > 0,\qquad y_{1} > 0,
          - \forall i \colon \forall j \colon 1 \le i \le j \mathrel{\text{and}} j \le n\qquad \implies
            y_{i} \le y_{j},
          - 1 \le k \le n,\qquad k = 1 \mathrel{\text{or}} \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{i
            > k - 1\}] > {y_{k}}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{i \le
            k - 1\}\right],\qquad k = n \mathrel{\text{or}} \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{i
            > k\}] \le {y_{k + 1}}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{i
            \le k\}\right],\qquad c \ge 0,\qquad {c}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}}
            \, \mathbf{1}\{i \le k\}\right] = \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{i > k\}],\qquad
            θ = \max(y_{k}, c)
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\min(t, y_{i})}\right]
    - book: Multiplying the data by $c > 0$ multiplies the minimizer by $c$. Replacing the data by their
        reciprocals replaces it by its reciprocal.
      machine:
      - file: reference_impl/proofs/losses/fractional.py
        function: symmetries
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point},\qquad c > 0
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\min(t, y_{i})}\right]\qquad \implies c \, θ \in \operatorname{argmin}_{t >
            0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - c \, y_{i} \right\rvert}{\min(t, c \,
            y_{i})}\right]
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\min(t, y_{i})}\right]\qquad \implies \frac{1}{θ} \in \operatorname{argmin}_{t
            > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - \frac{1}{y_{i}} \right\rvert}{\min(t,
            \frac{1}{y_{i}})}\right]
    also_proved:
    - file: reference_impl/proofs/losses/fractional.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - y > 0,\qquad θ > 0
        claim:
        - \frac{\left\lvert θ - y \right\rvert}{\min(θ, y)} = \max(\frac{θ}{y}, \frac{y}{θ}) - 1
      - given:
        - y > 0,\qquad θ > 0
        claim:
        - \frac{\left\lvert y - y \right\rvert}{\min(y, y)} = 0,\qquad \frac{\left\lvert θ - y \right\rvert}{\min(θ,
          y)} \ge 0
      - given:
        - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
          \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ > 0 \mathrel{\text{and}} {θ}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}}
          \, \mathbf{1}\{y_{i} < θ\}\right] \le \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{y_{i} \ge
          θ\}] \mathrel{\text{and}} {θ}^{2} \, \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{y_{i}
          \le θ\}\right] \ge \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{y_{i} > θ\}]
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 24
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ = 4,
        - θ = 4\qquad \implies \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
          y_{i})}\right] = 3
      - given:
        - y_{1} = 1,\qquad y_{2} = 4
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 2}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ = 2,
        - θ = 2\qquad \implies \operatorname{avg}_{i \le 2}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
          y_{i})}\right] = 1
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 4
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ = 2,
        - θ = 2\qquad \implies \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
          y_{i})}\right] = \tfrac{2}{3}
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 3
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ = 2,
        - θ = 2\qquad \implies \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\min(θ,
          y_{i})}\right] = \tfrac{1}{2}
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 24,\qquad θ > 0,\qquad {θ}^{2} = \frac{\operatorname{avg}_{i
          \le 3}[y_{i} \, \mathbf{1}\{i \le 1\}]}{\operatorname{avg}_{i \le 3}\left[\frac{1}{y_{i}} \,
          \mathbf{1}\{i > 1\}\right]}
        claim:
        - \left\lvert θ - 1.359 \right\rvert < 0.0005,\qquad \left\lvert \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert
          θ - y_{i} \right\rvert}{\min(θ, y_{i})}\right] - 5.83 \right\rvert < 0.005
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 24,\qquad θ > 0,\qquad {θ}^{2} = \frac{\operatorname{avg}_{i
          \le 3}[y_{i} \, \mathbf{1}\{i \le 2\}]}{\operatorname{avg}_{i \le 3}\left[\frac{1}{y_{i}} \,
          \mathbf{1}\{i > 2\}\right]}
        claim:
        - \left\lvert θ - 8.485 \right\rvert < 0.0005,\qquad \left\lvert \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert
          θ - y_{i} \right\rvert}{\min(θ, y_{i})}\right] - 4.19 \right\rvert < 0.005
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_loss_is_the_exponential_of_the_distance_between_logs_less_one
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_theta_minimizes_iff_both_inequalities_hold
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_closed_form_is_the_minimizer
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_exact_slope_changes_sign_at_the_answer_even_if_it_is_irrational
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_risk_has_a_kink_at_each_data_point
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_risk_is_strictly_convex_in_log_theta_so_the_minimizer_is_unique
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_it_commutes_with_scaling_and_with_reciprocals
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_for_two_points_it_is_the_geometric_mean
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_the_risk_is_the_greatest_of_the_curves_that_split_the_sorted_data
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_for_two_weighted_points_it_is_clipped_to_lie_between_them
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_for_a_geometric_progression_it_is_the_geometric_middle
      is_property: true
    - file: tests/theorems/test_fractional_middle.py
      name: test_worked_fractional_middles
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_the_swapped_formula_misses_the_fractional_middle
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_two_points_hide_the_swapped_formula
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_the_fractional_middle_can_be_a_kink_where_no_slope_is_zero
      is_property: false
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/fractional_middle.py
      function: fractional_middle
      scope: for every sample
      facts:
      - the intermediate value theorem
      - continuity of measure
      statements:
      - given:
        - w \text{ weighs } n \text{ points},
        - \forall i \colon 1 \le i \le n\qquad \implies y_{i} > 0
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
          \right\rvert}{\min(t, y_{i})}\right]\qquad \iff θ = r
        call: fractional_middle(y, w)
        returns: r
  thm-hinge:
    title: The hinge loss asks for the likelier label
    setting: Let $Y$ be $-1$ or $+1$, with $\eta = \operatorname{P}(Y = +1)$ and $\eta(x) = \operatorname{P}(Y
      = +1 \mid X = x)$. A score $\theta$ has the risk $R(\theta) = \operatorname{E} \varphi(Y\theta)$,
      where $\varphi(m) = \max(0, 1 - m)$.
    parts:
    - book: The minimizers of $R$ are $$ \begin{cases} (-\infty, -1] & \text{if } \eta = 0, \\ \{-1\}
        & \text{if } 0 < \eta < \frac12, \\ [-1, 1] & \text{if } \eta = \frac12, \\ \{1\} & \text{if }
        \frac12 < \eta < 1, \\ [1, \infty) & \text{if } \eta = 1. \end{cases} \label{eq-hinge-minimizers}
        $$
      machine:
      - file: reference_impl/proofs/losses/hinge.py
        function: minimizers
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 0
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff θ \le -1
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < \tfrac{1}{2}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff θ = -1
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = \tfrac{1}{2}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff -1 \le θ
            \le 1
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \tfrac{1}{2} < \operatorname{P}(Y
            = 1) < 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff θ = 1
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff θ \ge 1
    - book: The least risk is $2 \min(\eta, 1 - \eta)$.
      machine:
      - file: reference_impl/proofs/losses/hinge.py
        function: least_risk
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \implies \operatorname{E}[\max(0,
            1 - Y \, θ)] = 2 \, \min(\operatorname{P}(Y = 1), 1 - \operatorname{P}(Y = 1))
    - book: A predictor $f$ has the least risk if and only if, for almost every $x$, $f(x)$ is a minimizer
        for $\eta(x)$. Such a predictor exists.
      machine:
      - file: reference_impl/proofs/losses/hinge.py
        function: best_predictor
        scope: for every joint distribution
        facts:
        - continuity of measure
        - conditional laws
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}[\max(0, 1 - Y \, g(X))]\qquad \iff \text{(}\text{(}\operatorname{P}(Y
            = 1 \mid X) = 0 \mathrel{\text{and}} f(X) \le -1\text{)} \mathrel{\text{or}} \text{(}0 < \operatorname{P}(Y
            = 1 \mid X) < \tfrac{1}{2} \mathrel{\text{and}} f(X) = -1\text{)} \mathrel{\text{or}} \text{(}\operatorname{P}(Y
            = 1 \mid X) = \tfrac{1}{2} \mathrel{\text{and}} -1 \le f(X) \le 1\text{)} \mathrel{\text{or}}
            \text{(}\tfrac{1}{2} < \operatorname{P}(Y = 1 \mid X) < 1 \mathrel{\text{and}} f(X) = 1\text{)}
            \mathrel{\text{or}} \text{(}\operatorname{P}(Y = 1 \mid X) = 1 \mathrel{\text{and}} f(X) \ge
            1\text{)}\text{)}\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}[\max(0, 1 - Y \, g(X))]
    also_proved:
    - file: reference_impl/proofs/losses/hinge.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - \operatorname{E}[\max(0, 1 - Y \, θ)] = \operatorname{P}(Y = 1) \, \max(0, 1 - θ) + (1 - \operatorname{P}(Y
          = 1)) \, \max(0, 1 - (-1) \, θ)
      - given:
        - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
          at each point}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\max(0, 1 - y_{i} \, t)]\qquad \iff \operatorname{avg}_{w}\left[\frac{\left\{\begin{array}{ll}
          1 & \text{if } y_{i} < θ \\ -1 & \text{else} \end{array}\right\} - y_{i}}{2}\right] \le 0 \le
          \operatorname{avg}_{w}\left[\frac{\left\{\begin{array}{ll} 1 & \text{if } θ \ge y_{i} \\ -1
          & \text{else} \end{array}\right\} - y_{i}}{2}\right]
      - given:
        - y_{1} = 1,\qquad y_{2} = 1,\qquad y_{3} = 1,\qquad y_{4} = -1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 4}[\max(0, 1 - y_{i} \, t)]\qquad
          \iff θ = 1,
        - θ = 1\qquad \implies \operatorname{avg}_{i \le 4}[\max(0, 1 - y_{i} \, θ)] = \tfrac{1}{2}
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_the_hinge_scores_are_those_of_the_table_and_no_other_is_as_good
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_a_predictor_has_the_least_hinge_risk_iff_it_follows_the_table
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_three_of_one_class_and_one_of_the_other
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_a_hinge_score_is_not_a_probability
      is_property: false
    algorithm: []
  thm-huber:
    title: Huber loss is minimized where the clipped residuals sum to zero
    setting: Let $y_1, \dots, y_n$ be real numbers, let $[a, b]$ be their set of medians, and let $\delta
      > 0$ be the threshold of the Huber loss. Write $\psi(u) = \max(-\delta, \min(u, \delta))$ for $u$
      clipped to $[-\delta, \delta]$. For data with weights $w_i \ge 0$ of positive sum, multiply the
      $i$th term by $w_i$ and take the weighted medians as $[a, b]$.
    parts:
    - book: A prediction $\theta$ minimizes the Huber risk if and only if $$ \sum_i \psi(\theta - y_i)
        = 0. \label{eq-huber-balance} $$
      machine:
      - file: reference_impl/proofs/losses/huber.py
        function: clipped_residuals
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad δ > 0
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\min(\left\lvert t - y_{i} \right\rvert,
            δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert t - y_{i} \right\rvert,
            δ)}{2}\right)\right]\qquad \iff \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} δ & \text{if
            } θ - y_{i} > δ \\ \left\{\begin{array}{ll} -δ & \text{if } θ - y_{i} < -δ \\ θ - y_{i} &
            \text{else} \end{array}\right\} & \text{else} \end{array}\right\}\right] = 0
    - book: If $b - a > 2\delta$, the minimizers are the interval $[a + \delta,\, b - \delta]$. Otherwise
        there is exactly one minimizer.
      machine:
      - file: reference_impl/proofs/losses/huber.py
        function: interval_or_point
        scope: for every sample
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points}
          claim:
          - \exists a \colon \exists b \colon a \le b \mathrel{\text{and}} \text{(}\forall t \colon \operatorname{share}_{w}(y_{i}
            < t) \le \tfrac{1}{2} \mathrel{\text{and}} \operatorname{share}_{w}(y_{i} > t) \le \tfrac{1}{2}\qquad
            \iff a \le t \le b\text{)}
        - given:
          - w \text{ weighs } n \text{ points},\qquad δ > 0,\qquad a \le b,
          - \forall t \colon \operatorname{share}_{w}(y_{i} < t) \le \tfrac{1}{2} \mathrel{\text{and}}
            \operatorname{share}_{w}(y_{i} > t) \le \tfrac{1}{2}\qquad \iff a \le t \le b,
          - b - a > 2 \, δ
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\min(\left\lvert t - y_{i} \right\rvert,
            δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert t - y_{i} \right\rvert,
            δ)}{2}\right)\right]\qquad \iff a + δ \le θ \le b - δ
        - given:
          - w \text{ weighs } n \text{ points},\qquad δ > 0,\qquad a \le b,
          - \forall t \colon \operatorname{share}_{w}(y_{i} < t) \le \tfrac{1}{2} \mathrel{\text{and}}
            \operatorname{share}_{w}(y_{i} > t) \le \tfrac{1}{2}\qquad \iff a \le t \le b,
          - b - a \le 2 \, δ
          claim:
          - \exists! \, θ \colon θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\min(\left\lvert
            t - y_{i} \right\rvert, δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert
            t - y_{i} \right\rvert, δ)}{2}\right)\right]
    also_proved:
    - file: reference_impl/proofs/losses/huber.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - δ > 0
        claim:
        - \min(\left\lvert θ - y \right\rvert, δ) \, \left(\left\lvert θ - y \right\rvert - \frac{\min(\left\lvert
          θ - y \right\rvert, δ)}{2}\right) = \left\{\begin{array}{ll} \frac{{(θ - y)}^{2}}{2} & \text{if
          } \left\lvert θ - y \right\rvert \le δ \\ δ \, \left(\left\lvert θ - y \right\rvert - \frac{δ}{2}\right)
          & \text{else} \end{array}\right\}
      - given:
        - δ > 0
        claim:
        - \min(\left\lvert y - y \right\rvert, δ) \, \left(\left\lvert y - y \right\rvert - \frac{\min(\left\lvert
          y - y \right\rvert, δ)}{2}\right) = 0,\qquad \min(\left\lvert θ - y \right\rvert, δ) \, \left(\left\lvert
          θ - y \right\rvert - \frac{\min(\left\lvert θ - y \right\rvert, δ)}{2}\right) \ge 0
      - given:
        - w \text{ weighs } n \text{ points},\qquad δ > 0
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\min(\left\lvert t - y_{i} \right\rvert,
          δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert t - y_{i} \right\rvert,
          δ)}{2}\right)\right]\qquad \iff \operatorname{avg}_{w}[\min(\max(θ - y_{i}, -δ), δ)] \le 0 \le
          \operatorname{avg}_{w}[\min(\max(θ - y_{i}, -δ), δ)]
      - given:
        - y_{1} = 0,\qquad y_{2} = 10,\qquad δ = 1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 2}\left[\min(\left\lvert t - y_{i}
          \right\rvert, δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert t - y_{i}
          \right\rvert, δ)}{2}\right)\right]\qquad \iff 1 \le θ \le 9,
        - 1 \le θ \le 9\qquad \implies \operatorname{avg}_{i \le 2}\left[\min(\left\lvert θ - y_{i} \right\rvert,
          δ) \, \left(\left\lvert θ - y_{i} \right\rvert - \frac{\min(\left\lvert θ - y_{i} \right\rvert,
          δ)}{2}\right)\right] = \tfrac{9}{2}
      - given:
        - y_{1} = 0,\qquad y_{2} = 0,\qquad y_{3} = 3,\qquad δ = 1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 3}\left[\min(\left\lvert t - y_{i}
          \right\rvert, δ) \, \left(\left\lvert t - y_{i} \right\rvert - \frac{\min(\left\lvert t - y_{i}
          \right\rvert, δ)}{2}\right)\right]\qquad \iff θ = \tfrac{1}{2},
        - θ = \tfrac{1}{2}\qquad \implies \operatorname{avg}_{i \le 3}\left[\min(\left\lvert θ - y_{i}
          \right\rvert, δ) \, \left(\left\lvert θ - y_{i} \right\rvert - \frac{\min(\left\lvert θ - y_{i}
          \right\rvert, δ)}{2}\right)\right] = \tfrac{3}{4}
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_huber.py
      name: test_theta_minimizes_iff_the_clipped_residuals_sum_to_zero
      is_property: true
    - file: tests/theorems/test_huber.py
      name: test_the_minimizers_are_an_interval_iff_the_medians_are_over_two_deltas_apart
      is_property: true
    - file: tests/theorems/test_huber.py
      name: test_every_minimizer_is_within_delta_of_a_median
      is_property: true
    - file: tests/theorems/test_huber.py
      name: test_it_is_the_mean_of_the_near_points_shifted_towards_the_far_ones
      is_property: true
    - file: tests/theorems/test_huber.py
      name: test_worked_huber_minimizers
      is_property: false
    - file: tests/theorems/test_huber.py
      name: test_a_single_minimizer_may_lie_exactly_delta_from_a_point
      is_property: false
    algorithm: []
  thm-intercept:
    title: A fit with an intercept leaves no constant to correct
    setting: Let $\ell \ge 0$ be a measurable loss, and let the measurable predictor $f$ have a finite
      risk $R(f) = \operatorname{E} \ell(f(X), Y)$. Its *residual* is $Z = Y - f(X)$. Its *shifts* are
      the predictors $f + t$ for real $t$, and its *multiples* are $t f$ for $t > 0$.
    parts:
    - book: If the loss depends on $\theta - y$ alone, then no shift has a lower risk if and only if 0
        is a best constant for $Z$.
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: best_constant_is_zero
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - \forall a \colon \forall b \colon ℓ(a, b) = ℓ(a - b, 0)
          claim:
          - 0 \in \operatorname{argmin}_{t} \operatorname{E}[ℓ(f(X) + t, Y)]\qquad \iff 0 \in \operatorname{argmin}_{t}
            \operatorname{E}[ℓ(t, Y - f(X))]
    - book: Under the square loss, that is so if and only if $\operatorname{E} Z = 0$.
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: square_loss
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{(Y - f(X))}^{2}] < \infty
          claim:
          - 0 \in \operatorname{argmin}_{t} \operatorname{E}[{(f(X) + t - Y)}^{2}]\qquad \iff \operatorname{E}[Y
            - f(X)] = 0
    - book: Under the pinball loss with $0 < \tau < 1$, it is so if and only if $$ \operatorname{P}(Z
        < 0) \le \tau \qquad \text{and} \qquad \operatorname{P}(Z > 0) \le 1 - \tau. \label{eq-residual-quantile}
        $$
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: tilted_loss
        scope: for every joint distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y - f(X) \right\rvert] < \infty
          claim:
          - 0 \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
            } f(X) + t \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert f(X) + t - Y \right\rvert\right]\qquad
            \iff \operatorname{P}(Y < f(X)) \le τ \mathrel{\text{and}} \operatorname{P}(Y > f(X)) \le
            1 - τ
    - book: Under the [Poisson loss](bregman.md#the-family), let $f > 0$ and $Y \ge 0$, and let $f(X)$
        and $Y$ have finite means. No multiple has a lower risk if and only if $\operatorname{E} f(X)
        = \operatorname{E} Y$.
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: poisson_loss
        scope: for every joint distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}f(X) > 0 \mathrel{\text{and}} Y \ge 0\text{)}\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert
            f(X) - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{Y}{f(X)} & \text{if
            } Y > 0 \\ 1 & \text{else} \end{array}\right\}\right) \right\rvert\right] < \infty,\qquad
            \operatorname{E}[\left\lvert f(X) \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            Y \right\rvert] < \infty
          claim:
          - 1 \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[t \, f(X) - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll}
            \frac{Y}{t \, f(X)} & \text{if } Y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]\qquad
            \iff \operatorname{E}[f(X)] = \operatorname{E}[Y]
    - book: Under the Gamma loss, let $f > 0$ and $Y > 0$, and let $Y / f(X)$ have a finite mean. No multiple
        has a lower risk if and only if $\operatorname{E} [Y / f(X)] = 1$.
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: gamma_loss
        scope: for every joint distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}f(X) > 0 \mathrel{\text{and}} Y > 0\text{)}\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert
            \frac{Y}{f(X)} - 1 - \operatorname{log}\left(\frac{Y}{f(X)}\right) \right\rvert\right] < \infty,\qquad
            \operatorname{E}\left[\left\lvert \frac{Y}{f(X)} \right\rvert\right] < \infty
          claim:
          - 1 \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{Y}{t \, f(X)} - 1 - \operatorname{log}\left(\frac{Y}{t
            \, f(X)}\right)\right]\qquad \iff \operatorname{E}\left[\frac{Y}{f(X)}\right] = 1
    - book: Let $f$ have the least risk in a class of predictors. If the class holds every shift of $f$,
        then no shift has a lower risk, as parts 1 to 3 ask. If it holds every multiple, then no multiple
        has, as parts 4 and 5 ask.
      machine:
      - file: reference_impl/proofs/theorems/intercept.py
        function: fitted_models
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - f \in \operatorname{argmin}_{g \colon g \in H} \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)],\qquad g \in H,
          - \forall u \colon \operatorname{predict}(g, u) = \operatorname{predict}(f, u) + t
          claim:
          - \operatorname{E}[\left\lvert ℓ(\operatorname{predict}(f, X) + t, Y) \right\rvert] < \infty\qquad
            \implies \operatorname{E}[ℓ(\operatorname{predict}(f, X), Y)] \le \operatorname{E}[ℓ(\operatorname{predict}(f,
            X) + t, Y)]
          name: Any shift that the class holds
        - given:
          - t > 0,\qquad f \in \operatorname{argmin}_{g \colon g \in H} \operatorname{E}[ℓ(\operatorname{predict}(g,
            X), Y)],\qquad g \in H,
          - \forall u \colon \operatorname{predict}(g, u) = t \, \operatorname{predict}(f, u)
          claim:
          - \operatorname{E}[\left\lvert ℓ(t \, \operatorname{predict}(f, X), Y) \right\rvert] < \infty\qquad
            \implies \operatorname{E}[ℓ(\operatorname{predict}(f, X), Y)] \le \operatorname{E}[ℓ(t \,
            \operatorname{predict}(f, X), Y)]
          name: Any multiple that the class holds
        note: The class is written f(θ, x), where one real number θ encodes all the parameters.
    also_proved: []
    tests:
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_no_shift_helps_iff_zero_is_a_best_constant_for_the_residuals
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_no_shift_lowers_the_square_risk_iff_the_residuals_sum_to_zero
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_no_shift_lowers_the_tilted_risk_iff_few_enough_points_lie_on_each_side
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_no_factor_lowers_the_poisson_risk_iff_the_totals_match
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_no_factor_lowers_the_gamma_risk_iff_the_ratios_average_one
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_a_best_line_leaves_few_enough_points_on_each_side
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_a_best_gamma_fit_can_miss_the_total
      is_property: false
    algorithm: []
  thm-interval-score:
    title: The interval score asks for two quantiles
    setting: Write $t_+ = \max(t, 0)$, and $\ell_\tau(\theta, y) = (\theta - y)_+ - \tau (\theta - y)$
      for the pinball loss. For $0 < \alpha < 1$ and $l \le u$, the interval score is $$ S(l, u, y) =
      u - l + \frac{2}{\alpha} (l - y)_+ + \frac{2}{\alpha} (y - u)_+. \label{eq-interval-score} $$ Let
      $\operatorname{E} \lvert Y \rvert < \infty$.
    parts:
    - book: 'The score is a multiple of the sum of two pinball losses: $$ S(l, u, y) = \frac{2}{\alpha}
        \ell_{\alpha/2}(l, y) + \frac{2}{\alpha} \ell_{1 - \alpha/2}(u, y). \label{eq-interval-pinball}
        $$'
      machine:
      - file: reference_impl/proofs/theorems/interval_score.py
        function: two_pinball_losses
        scope: ''
        facts: []
        statements:
        - given:
          - 0 < α < 1
          claim:
          - θ_{2} - θ_{1} + \frac{2}{α} \, (\max(θ_{1} - y, 0) + \max(y - θ_{2}, 0)) = \frac{2}{α} \,
            \left(\left\{\begin{array}{ll} 1 - \frac{α}{2} & \text{if } θ_{1} \ge y \\ \frac{α}{2} & \text{else}
            \end{array}\right\} \, \left\lvert θ_{1} - y \right\rvert + \left\{\begin{array}{ll} 1 - \left(1
            - \frac{α}{2}\right) & \text{if } θ_{2} \ge y \\ 1 - \frac{α}{2} & \text{else} \end{array}\right\}
            \, \left\lvert θ_{2} - y \right\rvert\right)
        note: The ends of the interval are written θ₁ and θ₂.
    - book: An interval minimizes its risk if and only if $l$ is an $\alpha/2$-quantile of $Y$, and $u$
        is a $(1 - \alpha/2)$-quantile.
      machine:
      - file: reference_impl/proofs/theorems/interval_score.py
        function: central_quantiles
        scope: for every distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - 0 < α < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t \colon t_{1} \le t_{2}} \operatorname{E}\left[t_{2} - t_{1}
            + \frac{2}{α} \, (\max(t_{1} - Y, 0) + \max(Y - t_{2}, 0))\right]\qquad \iff \operatorname{P}(Y
            < θ_{1}) \le \frac{α}{2} \le \operatorname{P}(Y \le θ_{1}) \mathrel{\text{and}} \operatorname{P}(Y
            < θ_{2}) \le 1 - \frac{α}{2} \le \operatorname{P}(Y \le θ_{2})
    - book: For any levels $\tau_1, \dots, \tau_m$ strictly between 0 and 1, a vector $\theta$ minimizes
        the risk under $\sum_k \ell_{\tau_k}(\theta_k, y)$ if and only if each $\theta_k$ is a $\tau_k$-quantile.
      machine:
      - file: reference_impl/proofs/theorems/interval_score.py
        function: each_quantile
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - d \ge 0,
          - \forall j \colon 1 \le j \le d\qquad \implies 0 < τ_{j} < 1,
          - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies \operatorname{P}(Y < θ_{j}) \le τ_{j}
            \le \operatorname{P}(Y \le θ_{j})\text{)}\qquad \iff θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\sum\nolimits_{j
            = 1}^{d} \left\{\begin{array}{ll} 1 - τ_{j} & \text{if } t_{j} \ge Y \\ τ_{j} & \text{else}
            \end{array}\right\} \, \left\lvert t_{j} - Y \right\rvert\right]
        note: The number of levels is written d.
    also_proved: []
    tests:
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_interval_score_is_two_pinball_losses
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_best_intervals_join_two_quantiles
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_a_sum_of_pinball_losses_asks_for_each_quantile
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_package_computes_the_interval_score
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_a_miss_by_two
      is_property: false
    algorithm: []
  thm-isotonic:
    title: Pooling adjacent violators gives the best nondecreasing fit
    setting: Take predictions $x_i$ and outcomes $y_i$, with positive weights. Form one block for each
      distinct prediction, in increasing order, and give each block a value. While some block has a higher
      value than the next, pool the two, and give the new block a value. The *isotonic fit* $f$ takes
      each $x_i$ to the value of its final block.
    parts:
    - book: Let the loss be convex in a prediction that ranges over an interval, and let each block's
        value be a best constant for its outcomes. Then no nondecreasing function of the $x_i$ has a lower
        risk than $f$.
      machine:
      - file: reference_impl/proofs/theorems/isotonic.py
        function: convex_losses
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},\qquad ℓ(a, y_{i}) \text{
            is convex in } a \in I\text{ at each point},
          - \forall k \colon 1 \le k \le m\qquad \implies a_{k} < b_{k} \mathrel{\text{and}} \text{(}\text{(}\operatorname{share}_{w}(a_{k}
            < x_{i} \le b_{k}) > 0 \mathrel{\text{and}} \text{(}a_{k} < x_{i} \le b_{k}\qquad \implies
            x_{i} = b_{k}\text{)}\text{ at each point}\text{)} \mathrel{\text{or}} \text{(}\exists i \colon
            \exists j \colon 1 \le i < k \mathrel{\text{and}} 1 \le j < k \mathrel{\text{and}} a_{k} =
            a_{i} \mathrel{\text{and}} b_{i} = a_{j} \mathrel{\text{and}} b_{j} = b_{k} \mathrel{\text{and}}
            v_{i} > v_{j}\text{)}\text{)},
          - d \ge 0,\qquad c_{1} < x_{i} \le c_{d + 1}\text{ at each point},
          - \forall j \colon 1 \le j \le d\qquad \implies \text{(}\exists k \colon 1 \le k \le m \mathrel{\text{and}}
            a_{k} = c_{j} \mathrel{\text{and}} b_{k} = c_{j + 1} \mathrel{\text{and}} v_{k} \in I \mathrel{\text{and}}
            \text{(}a_{k} < x_{i} \le b_{k}\qquad \implies f(x_{i}) = v_{k}\text{)}\text{ at each point}\text{)},
          - \forall k \colon 1 \le k \le m\qquad \implies v_{k} \in I \mathrel{\text{and}} \text{(}\forall
            t \colon t \in I\qquad \implies \operatorname{avg}_{w}[ℓ(v_{k}, y_{i}) \, \mathbf{1}\{a_{k}
            < x_{i} \le b_{k}\}] \le \operatorname{avg}_{w}[ℓ(t, y_{i}) \, \mathbf{1}\{a_{k} < x_{i} \le
            b_{k}\}]\text{)},
          - \forall s \colon \forall t \colon s \le t\qquad \implies g(s) \le g(t),
          - g(x_{i}) \in I\text{ at each point}
          claim:
          - \operatorname{avg}_{w}[ℓ(f(x_{i}), y_{i})] \le \operatorname{avg}_{w}[ℓ(g(x_{i}), y_{i})]
        note: The algorithm has formed m blocks. Each has the ends a and b, and the value v. It holds
          one prediction, or pools two earlier neighbours that were out of order. The cuts c mark the
          final blocks, f is the fit and g is any rival. That f is nondecreasing is the algorithm’s stopping
          rule, and is not proved here.
    - book: Let each block's value be the weighted mean of its outcomes. Then the same holds under every
        [Bregman loss][thm-bregman] that allows the $y_i$ as outcomes, and the $f(x_i)$ as predictions.
      machine:
      - file: reference_impl/proofs/theorems/isotonic.py
        function: bregman_losses
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - y_{i} \in I\text{ at each point},
          - \forall k \colon 1 \le k \le m\qquad \implies a_{k} < b_{k} \mathrel{\text{and}} \text{(}\text{(}\operatorname{share}_{w}(a_{k}
            < x_{i} \le b_{k}) > 0 \mathrel{\text{and}} \text{(}a_{k} < x_{i} \le b_{k}\qquad \implies
            x_{i} = b_{k}\text{)}\text{ at each point}\text{)} \mathrel{\text{or}} \text{(}\exists i \colon
            \exists j \colon 1 \le i < k \mathrel{\text{and}} 1 \le j < k \mathrel{\text{and}} a_{k} =
            a_{i} \mathrel{\text{and}} b_{i} = a_{j} \mathrel{\text{and}} b_{j} = b_{k} \mathrel{\text{and}}
            v_{i} > v_{j}\text{)}\text{)},
          - d \ge 0,\qquad c_{1} < x_{i} \le c_{d + 1}\text{ at each point},
          - \forall j \colon 1 \le j \le d\qquad \implies \text{(}\exists k \colon 1 \le k \le m \mathrel{\text{and}}
            a_{k} = c_{j} \mathrel{\text{and}} b_{k} = c_{j + 1} \mathrel{\text{and}} v_{k} \in J \mathrel{\text{and}}
            \text{(}a_{k} < x_{i} \le b_{k}\qquad \implies f(x_{i}) = v_{k}\text{)}\text{ at each point}\text{)},
          - \forall k \colon 1 \le k \le m\qquad \implies \operatorname{avg}_{w}[y_{i} \, \mathbf{1}\{a_{k}
            < x_{i} \le b_{k}\}] = v_{k} \, \operatorname{share}_{w}(a_{k} < x_{i} \le b_{k}),
          - \forall s \colon \forall t \colon s \le t\qquad \implies g(s) \le g(t),
          - g(x_{i}) \in J\text{ at each point}
          claim:
          - \operatorname{avg}_{w}[φ(y_{i}) - φ(f(x_{i})) - φ'(f(x_{i})) \, (y_{i} - f(x_{i}))] \le \operatorname{avg}_{w}[φ(y_{i})
            - φ(g(x_{i})) - φ'(g(x_{i})) \, (y_{i} - g(x_{i}))]
    also_proved: []
    tests:
    - file: tests/theorems/test_recalibration.py
      name: test_no_nondecreasing_function_beats_the_fit
      is_property: true
    - file: tests/theorems/test_recalibration.py
      name: test_the_fit_for_the_mean_serves_other_bregman_losses
      is_property: true
    - file: tests/theorems/test_recalibration.py
      name: test_the_fit_serves_the_log_loss_though_a_pooled_block_was_certain
      is_property: true
    - file: tests/theorems/test_recalibration.py
      name: test_the_package_finds_a_fit_of_the_same_risk
      is_property: true
    algorithm: []
  thm-likelihood:
    title: Greatest likelihood is least risk
    setting: Suppose that the model has the form $$ p(y \mid \theta) = h(y)\, e^{-\ell(\theta, y)/s},
      \label{eq-noise-model} $$ where neither the *scale* $s > 0$ nor the factor $h(y)$ depends on $\theta$.
      | Model | $p(y \mid \theta)$ | Loss | $s$ | |---|---|---|---| | Gaussian | $\dfrac{e^{-(y - \theta)^2
      / 2\sigma^2}}{\sigma \sqrt{2\pi}}$ | Square | $2\sigma^2$ | | Laplace | $\dfrac{e^{-\lvert y - \theta
      \rvert / b}}{2b}$ | Absolute | $b$ | | Asymmetric Laplace | ${c e^{-\tau (y - \theta)/b}}$ if ${y
      \ge \theta}$, else ${c e^{(1 - \tau)(y - \theta)/b}}$ | Pinball | $b$ | | Poisson | $\dfrac{\theta^y
      e^{-\theta}}{y!}$ | Poisson | 1 | | Bernoulli | $\theta$ if ${y = 1}$, else ${1 - \theta}$ | Log
      loss | 1 | The constant $c$ is $\tau(1 - \tau)/b$. The Poisson model has $\theta > 0$ and $y = 0,
      1, 2, \dots$, and the Bernoulli model has $0 < \theta < 1$ and $y \in \{0, 1\}$.
    parts:
    - book: On data $(x_i, y_i)$ with every $h(y_i) > 0$, let $\Lambda(f)$ be the average of the $\log
        p(y_i \mid f(x_i))$, and $L(f)$ that of the $\ell(f(x_i), y_i)$. Then $$ \Lambda(f) = \frac1n
        \sum_i \log h(y_i) - \frac{L(f)}{s}. \label{eq-likelihood-is-risk} $$ So $\Lambda(f) \ge \Lambda(g)$
        if and only if $L(f) \le L(g)$. The same holds for weighted averages.
      machine:
      - file: reference_impl/proofs/theorems/likelihood.py
        function: on_data
        scope: for every sample
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad s > 0,\qquad h(y_{i}) > 0\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[\operatorname{log}\left(h(y_{i}) \, \operatorname{exp}\left(\frac{-ℓ(f(x_{i}),
            y_{i})}{s}\right)\right)\right] = \operatorname{avg}_{w}[\operatorname{log}(h(y_{i}))] - \frac{\operatorname{avg}_{w}[ℓ(f(x_{i}),
            y_{i})]}{s},
          - \operatorname{avg}_{w}\left[\operatorname{log}\left(h(y_{i}) \, \operatorname{exp}\left(\frac{-ℓ(f(x_{i}),
            y_{i})}{s}\right)\right)\right] \ge \operatorname{avg}_{w}\left[\operatorname{log}\left(h(y_{i})
            \, \operatorname{exp}\left(\frac{-ℓ(g(x_{i}), y_{i})}{s}\right)\right)\right]\qquad \iff \operatorname{avg}_{w}[ℓ(f(x_{i}),
            y_{i})] \le \operatorname{avg}_{w}[ℓ(g(x_{i}), y_{i})]
    - book: The same holds with expectations for averages, under any distribution of $X$ and $Y$ in which
        $h(Y) > 0$ and $\operatorname{E} \lvert \log h(Y) \rvert < \infty$, for predictors of finite true
        risk.
      machine:
      - file: reference_impl/proofs/theorems/likelihood.py
        function: on_average
        scope: for every joint distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - s > 0,\qquad h(Y) > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert \operatorname{log}(h(Y))
            \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert ℓ(f(X), Y) \right\rvert] < \infty,\qquad
            \operatorname{E}[\left\lvert ℓ(g(X), Y) \right\rvert] < \infty
          claim:
          - \operatorname{E}\left[\operatorname{log}\left(h(Y) \, \operatorname{exp}\left(\frac{-ℓ(f(X),
            Y)}{s}\right)\right)\right] = \operatorname{E}[\operatorname{log}(h(Y))] - \frac{\operatorname{E}[ℓ(f(X),
            Y)]}{s},
          - \operatorname{E}\left[\operatorname{log}\left(h(Y) \, \operatorname{exp}\left(\frac{-ℓ(f(X),
            Y)}{s}\right)\right)\right] \ge \operatorname{E}\left[\operatorname{log}\left(h(Y) \, \operatorname{exp}\left(\frac{-ℓ(g(X),
            Y)}{s}\right)\right)\right]\qquad \iff \operatorname{E}[ℓ(f(X), Y)] \le \operatorname{E}[ℓ(g(X),
            Y)]
    - book: Each model below has this form, with the loss and the scale shown. Here $\sigma > 0$, $b >
        0$ and $0 < \tau < 1$ are fixed.
      machine:
      - file: reference_impl/proofs/theorems/likelihood.py
        function: bernoulli
        scope: ''
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - 0 < θ < 1,\qquad y = 0 \mathrel{\text{or}} y = 1
          claim:
          - \left\{\begin{array}{ll} θ & \text{if } y = 1 \\ 1 - θ & \text{else} \end{array}\right\} =
            \operatorname{exp}\left(\left\{\begin{array}{ll} \operatorname{log}(θ) & \text{if } y = 1
            \\ \operatorname{log}(1 - θ) & \text{else} \end{array}\right\}\right)
          name: Bernoulli
      - file: reference_impl/proofs/theorems/likelihood.py
        function: named_laws
        scope: ''
        facts: []
        statements:
        - given:
          - σ > 0
          claim:
          - c \, \operatorname{exp}\left(\frac{-{(y - θ)}^{2}}{2 \, {σ}^{2}}\right) = c \, \operatorname{exp}\left(\frac{-{(θ
            - y)}^{2}}{2 \, {σ}^{2}}\right)
          name: Gaussian
        - given:
          - b > 0
          claim:
          - c \, \operatorname{exp}\left(\frac{-\left\lvert y - θ \right\rvert}{b}\right) = c \, \operatorname{exp}\left(\frac{-\left\lvert
            θ - y \right\rvert}{b}\right)
          name: Laplace
        - given:
          - b > 0,\qquad 0 < τ < 1
          claim:
          - c \, \left\{\begin{array}{ll} \operatorname{exp}\left(\frac{(-τ) \, (y - θ)}{b}\right) & \text{if
            } y \ge θ \\ \operatorname{exp}\left(\frac{(1 - τ) \, (y - θ)}{b}\right) & \text{else} \end{array}\right\}
            = c \, \operatorname{exp}\left(\frac{-\left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge y
            \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y \right\rvert}{b}\right)
          name: Asymmetric Laplace
        note: The constant factor of each density is any number c. For the Poisson model, c stands for
          y!, and logarithms are compared. Tests compare the table, constants included, with SciPy’s distributions.
      - file: reference_impl/proofs/theorems/likelihood.py
        function: poisson
        scope: ''
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - θ > 0,\qquad y \ge 0,\qquad c > 0
          claim:
          - \frac{\operatorname{exp}(y \, \operatorname{log}(θ) - θ)}{c} = \frac{\operatorname{exp}(y
            \, \operatorname{log}(y) - y)}{c} \, \operatorname{exp}\left(-\left(θ - y + y \, \operatorname{log}\left(\left\{\begin{array}{ll}
            \frac{y}{θ} & \text{if } y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right)\right)
          name: Poisson
    also_proved: []
    tests:
    - file: tests/theorems/test_likelihood.py
      name: test_the_table_gives_the_densities_of_scipy
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_a_gain_in_log_likelihood_is_a_fall_in_risk_whatever_the_true_law
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_the_minimizers_are_more_likely_than_every_other_constant
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_a_factor_that_depends_on_theta_moves_the_most_likely_constant
      is_property: false
    algorithm: []
  thm-logistic:
    title: The logistic loss asks for the log-odds
    setting: Let $Y$ be $-1$ or $+1$, with $\eta = \operatorname{P}(Y = +1)$ and $\eta(x) = \operatorname{P}(Y
      = +1 \mid X = x)$. A score $\theta$ has the risk $R(\theta) = \operatorname{E} \varphi(Y\theta)$,
      where $\varphi(m) = \log(1 + e^{-m})$.
    parts:
    - book: If $0 < \eta < 1$, the only minimizer of $R$ is $$ \theta^* = \log \frac{\eta}{1 - \eta}.
        \label{eq-log-odds} $$ The least risk is the *entropy* $-\eta \log \eta - (1 - \eta) \log(1 -
        \eta)$.
      machine:
      - file: reference_impl/proofs/losses/logistic.py
        function: minimizer
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y)
            \, t))]\qquad \iff θ = \operatorname{log}\left(\frac{\operatorname{P}(Y = 1)}{1 - \operatorname{P}(Y
            = 1)}\right)
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1
          claim:
          - \operatorname{E}\left[\operatorname{log}\left(1 + \operatorname{exp}\left((-Y) \, \operatorname{log}\left(\frac{\operatorname{P}(Y
            = 1)}{1 - \operatorname{P}(Y = 1)}\right)\right)\right)\right] = (-\operatorname{P}(Y = 1))
            \, \operatorname{log}(\operatorname{P}(Y = 1)) - (1 - \operatorname{P}(Y = 1)) \, \operatorname{log}(1
            - \operatorname{P}(Y = 1))
    - book: If $\eta = 1$, then $R$ decreases strictly, and if $\eta = 0$ it increases strictly. So there
        is no minimizer.
      machine:
      - file: reference_impl/proofs/losses/logistic.py
        function: one_class
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 1,\qquad θ < t
          claim:
          - \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, t))] < \operatorname{E}[\operatorname{log}(1
            + \operatorname{exp}((-Y) \, θ))]
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 1
          claim:
          - \exists t \colon \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, t))] <
            \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, θ))]
          name: No θ is a minimizer
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 0,\qquad -θ < -t
          claim:
          - \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, t))] < \operatorname{E}[\operatorname{log}(1
            + \operatorname{exp}((-Y) \, θ))]
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad \operatorname{P}(Y = 1)
            = 0
          claim:
          - \exists t \colon \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, t))] <
            \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, θ))]
          name: No θ is a minimizer
    - book: The loss $\varphi(y\theta)$ is the [log loss](bregman.md) of the probability $\sigma(\theta)
        = 1/(1 + e^{-\theta})$ at the outcome $(1 + y)/2$, which is 0 or 1.
      machine:
      - file: reference_impl/proofs/losses/logistic.py
        function: log_loss_of_a_probability
        scope: ''
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - y = -1 \mathrel{\text{or}} y = 1
          claim:
          - \operatorname{log}(1 + \operatorname{exp}((-y) \, θ)) = -\left\{\begin{array}{ll} \operatorname{log}\left(\frac{1}{1
            + \operatorname{exp}(-θ)}\right) & \text{if } \frac{1 + y}{2} = 1 \\ \operatorname{log}\left(1
            - \frac{1}{1 + \operatorname{exp}(-θ)}\right) & \text{else} \end{array}\right\}
    - book: Let $0 < \eta < 1$. If the loss is multiplied by $a > 0$ at the label $+1$ and by $b > 0$
        at $-1$, the only minimizer becomes $\theta^* + \log(a/b)$.
      machine:
      - file: reference_impl/proofs/losses/logistic.py
        function: class_weights
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1,\qquad a > 0,\qquad b > 0
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} a & \text{if
            } Y = 1 \\ b & \text{else} \end{array}\right\} \, \operatorname{log}(1 + \operatorname{exp}((-Y)
            \, t))\right]\qquad \iff θ = \operatorname{log}\left(\frac{\operatorname{P}(Y = 1)}{1 - \operatorname{P}(Y
            = 1)}\right) + \operatorname{log}\left(\frac{a}{b}\right)
    - book: If $0 < \eta(X) < 1$ almost surely, a predictor $f$ has the least risk if and only if $f(x)$
        is the log-odds of $\eta(x)$ for almost every $x$. Such a predictor exists.
      machine:
      - file: reference_impl/proofs/losses/logistic.py
        function: best_predictor
        scope: for every joint distribution
        facts:
        - conditional laws
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1 \mid X) < 1\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y)
            \, g(X)))]\qquad \iff f(X) = \operatorname{log}\left(\frac{\operatorname{P}(Y = 1 \mid X)}{1
            - \operatorname{P}(Y = 1 \mid X)}\right)\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y)
            \, g(X)))]
    also_proved:
    - file: reference_impl/proofs/losses/logistic.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      - the tangents of log and exp
      statements:
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y) \, θ))] = \operatorname{P}(Y
          = 1) \, \operatorname{log}(1 + \operatorname{exp}((-1) \, θ)) + (1 - \operatorname{P}(Y = 1))
          \, \operatorname{log}(1 + \operatorname{exp}(1 \, θ))
      - given:
        - w \text{ weighs } n \text{ points},\qquad \text{(}y_{i} = -1 \mathrel{\text{or}} y_{i} = 1\text{)}\text{
          at each point}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\operatorname{log}(1 + \operatorname{exp}((-y_{i})
          \, t))]\qquad \iff \operatorname{avg}_{w}[(-y_{i}) \, \operatorname{exp}(-\operatorname{log}(1
          + \operatorname{exp}(y_{i} \, θ)))] \le 0 \le \operatorname{avg}_{w}[(-y_{i}) \, \operatorname{exp}(-\operatorname{log}(1
          + \operatorname{exp}(y_{i} \, θ)))]
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_the_log_odds_alone_reach_the_entropy
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_on_one_class_the_risk_falls_for_ever
      is_property: false
    - file: tests/theorems/test_margins.py
      name: test_the_logistic_loss_is_the_log_loss_of_a_probability
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_class_weights_add_the_log_of_their_ratio
      is_property: true
    - file: tests/theorems/test_margins.py
      name: test_the_best_predictor_is_a_multiple_of_the_conditional_log_odds
      is_property: false
    - file: tests/theorems/test_margins.py
      name: test_three_of_one_class_and_one_of_the_other
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_class_weights_do_not_leave_probabilities_alone
      is_property: false
    algorithm: []
  thm-mean:
    title: The mean minimizes the square risk
    setting: Let $y_1, \dots, y_n$ be real numbers, with mean $\bar y = \frac1n \sum_i y_i$, and let $L(\theta)
      = \frac1n \sum_i (\theta - y_i)^2$. The same holds [for vectors](#vectors), with squared lengths
      for the squares, and the sum of the coordinates' variances for the variance.
    parts:
    - book: For every $\theta$, $$ L(\theta) = L(\bar y) + (\theta - \bar y)^2. \label{eq-mean-risk} $$
      machine:
      - file: reference_impl/proofs/losses/square.py
        function: identity
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad d \ge 0
          claim:
          - \operatorname{avg}_{w}\left[\sum\nolimits_{j = 1}^{d} {(θ_{j} - y_{i, j})}^{2}\right] = \operatorname{avg}_{w}\left[\sum\nolimits_{j
            = 1}^{d} {(\operatorname{avg}_{w}[y_{i, j}] - y_{i, j})}^{2}\right] + \sum\nolimits_{j = 1}^{d}
            {(θ_{j} - \operatorname{avg}_{w}[y_{i, j}])}^{2}
    - book: So $\bar y$ is the only minimizer.
      machine:
      - file: reference_impl/proofs/losses/square.py
        function: only_minimizer
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad d \ge 0
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies θ_{j} = \operatorname{avg}_{w}[y_{i,
            j}]\text{)}\qquad \iff θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\sum\nolimits_{j
            = 1}^{d} {(t_{j} - y_{i, j})}^{2}\right]
    - book: The least risk $L(\bar y)$ is the variance of the data with divisor $n$.
      machine:
      - file: reference_impl/proofs/losses/square.py
        function: least_risk
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad d \ge 0
          claim:
          - \operatorname{avg}_{w}\left[\sum\nolimits_{j = 1}^{d} {(\operatorname{avg}_{w}[y_{i, j}] -
            y_{i, j})}^{2}\right] = \sum\nolimits_{j = 1}^{d} \operatorname{Var}_{w}(y_{i, j})
    also_proved:
    - file: reference_impl/proofs/losses/square.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given: []
        claim:
        - '{(y - y)}^{2} = 0,\qquad {(θ - y)}^{2} \ge 0'
      - given:
        - w \text{ weighs } n \text{ points}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[{(t - y_{i})}^{2}]\qquad \iff θ = \operatorname{avg}_{w}[y_{i}]
      - given:
        - y_{1} = 0,\qquad y_{2} = 2
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 2}[{(t - y_{i})}^{2}]\qquad \iff θ
          = 1,
        - θ = 1\qquad \implies \operatorname{avg}_{i \le 2}[{(θ - y_{i})}^{2}] = 1
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 9
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 3}[{(t - y_{i})}^{2}]\qquad \iff θ
          = 4,
        - θ = 4\qquad \implies \operatorname{avg}_{i \le 3}[{(θ - y_{i})}^{2}] = \tfrac{38}{3}
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_risk_is_its_minimum_plus_the_squared_distance_from_the_mean
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_mean_is_the_only_minimizer_and_its_risk_is_the_variance
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_slope_is_twice_the_distance_from_the_mean
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_same_identity_holds_for_vectors
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_least_vector_risk_is_the_trace_of_the_covariance
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_the_gradient_is_zero_at_the_mean_and_nowhere_else
      is_property: true
    - file: tests/theorems/test_mean.py
      name: test_a_penalty_on_theta_squared_shrinks_the_mean
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_the_least_square_risk_has_divisor_n
      is_property: false
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/mean.py
      function: mean
      scope: for every sample
      facts: []
      statements:
      - given:
        - w \text{ weighs } n \text{ points}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[{(t - y_{i})}^{2}]\qquad \iff θ = r
        call: mean(y, w)
        returns: r
  thm-median:
    title: The median minimizes the absolute risk
    setting: Let $y_1 \le \dots \le y_n$ be real numbers and $L(\theta) = \frac1n \sum_i \lvert \theta
      - y_i \rvert$.
    parts:
    - book: For odd $n$, the only minimizer of $L$ is the middle value $y_{(n+1)/2}$.
      machine:
      - file: reference_impl/proofs/losses/absolute.py
        function: odd_count
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - k \ge 1,\qquad n = 2 \, k - 1,
          - \forall i \colon \forall j \colon 1 \le i \le j \mathrel{\text{and}} j \le n\qquad \implies
            y_{i} \le y_{j}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}[\left\lvert t - y_{i} \right\rvert]\qquad
            \iff θ = y_{k}
    - book: For even $n$, the minimizers form the interval $[y_{n/2},\, y_{n/2+1}]$.
      machine:
      - file: reference_impl/proofs/losses/absolute.py
        function: even_count
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - k \ge 1,\qquad n = 2 \, k,
          - \forall i \colon \forall j \colon 1 \le i \le j \mathrel{\text{and}} j \le n\qquad \implies
            y_{i} \le y_{j}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}[\left\lvert t - y_{i} \right\rvert]\qquad
            \iff y_{k} \le θ \le y_{k + 1}
    - book: 'In both cases, $\theta$ minimizes $L$ if and only if it is a median: at most half of the
        data lie below it, and at most half above.'
      machine:
      - file: reference_impl/proofs/losses/absolute.py
        function: medians
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert]\qquad
            \iff \operatorname{share}_{w}(y_{i} < θ) \le \tfrac{1}{2} \mathrel{\text{and}} \operatorname{share}_{w}(y_{i}
            > θ) \le \tfrac{1}{2}
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} \ne θ\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert]\qquad
            \iff \operatorname{share}_{w}(y_{i} < θ) = \tfrac{1}{2}
    also_proved:
    - file: reference_impl/proofs/losses/absolute.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given: []
        claim:
        - \left\lvert y - y \right\rvert = 0,\qquad \left\lvert θ - y \right\rvert \ge 0
      - given:
        - w \text{ weighs } n \text{ points}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert]\qquad
          \iff \operatorname{share}_{w}(y_{i} < θ) \le \tfrac{1}{2} \, \operatorname{avg}_{w}[1] \mathrel{\text{and}}
          \operatorname{share}_{w}(y_{i} > θ) \le (1 - \tfrac{1}{2}) \, \operatorname{avg}_{w}[1]
      - given:
        - y_{1} = -3.3,\qquad y_{2} = -1.7,\qquad y_{3} = 0.4
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 3}[\left\lvert t - y_{i} \right\rvert]\qquad
          \iff θ = -1.7,
        - θ = -1.7\qquad \implies \operatorname{avg}_{i \le 3}[\left\lvert θ - y_{i} \right\rvert] = \tfrac{37}{30}
      - given:
        - y_{1} = -3.3,\qquad y_{2} = -1.7,\qquad y_{3} = 0.4,\qquad y_{4} = 4.9
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 4}[\left\lvert t - y_{i} \right\rvert]\qquad
          \iff -1.7 \le θ \le 0.4,
        - -1.7 \le θ \le 0.4\qquad \implies \operatorname{avg}_{i \le 4}[\left\lvert θ - y_{i} \right\rvert]
          = 2.575
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_theta_minimizes_iff_at_most_half_the_data_lie_on_each_side
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_the_slopes_count_the_points_on_each_side
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_the_risk_is_straight_between_the_data_and_has_a_kink_at_each
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_the_median_is_the_middle_value_or_the_interval_between_the_two
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_every_median_is_within_one_standard_deviation_of_the_mean
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_worked_medians
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_counting_distinct_values_admits_a_false_median
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_an_even_count_can_have_a_unique_median
      is_property: false
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/quantiles.py
      function: median
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - w \text{ weighs } n \text{ points},\qquad -\infty < θ < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert]\qquad
          \iff \operatorname{lo} \le θ \le \operatorname{hi}
        call: median(y, w)
        returns: (lo, hi)
  thm-median-slopes:
    title: The one-sided derivatives of the absolute risk count the points
    setting: ''
    parts:
    - book: The absolute risk $L$ on the real numbers $y_1, \dots, y_n$ is piecewise linear, with kinks
        at the data. If $n_-$ of them lie below $\theta$ and $n_+$ above it, then its left and right derivatives
        are $$ L'_-(\theta) = \frac{2 n_-}{n} - 1, \qquad L'_+(\theta) = 1 - \frac{2 n_+}{n}. \label{eq-median-slopes}
        $$
      machine:
      - file: reference_impl/proofs/losses/absolute.py
        function: slopes
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points}
          claim:
          - \partial^-_{θ} \operatorname{avg}_{w}[\left\lvert θ - y_{i} \right\rvert] = 2 \, \operatorname{share}_{w}(y_{i}
            < θ) - 1,\qquad \partial^+_{θ} \operatorname{avg}_{w}[\left\lvert θ - y_{i} \right\rvert]
            = 1 - 2 \, \operatorname{share}_{w}(y_{i} > θ)
        - given:
          - w \text{ weighs } n \text{ points},\qquad θ < t,\qquad \text{(}y_{i} \le θ \mathrel{\text{or}}
            y_{i} \ge t\text{)}\text{ at each point}
          claim:
          - \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert] - \operatorname{avg}_{w}[\left\lvert
            θ - y_{i} \right\rvert] = (1 - 2 \, \operatorname{share}_{w}(y_{i} > θ)) \, (t - θ)
    also_proved: []
    tests:
    - file: tests/theorems/test_median.py
      name: test_the_slopes_count_the_points_on_each_side
      is_property: true
    - file: tests/theorems/test_median.py
      name: test_the_risk_is_straight_between_the_data_and_has_a_kink_at_each
      is_property: true
    algorithm: []
  thm-mode:
    title: The mode minimizes the 0–1 risk
    setting: Let $Y$ have any distribution, and let $R(c) = \operatorname{P}(Y \ne c)$ be the 0–1 risk
      of the constant $c$. Write $p_c = \operatorname{P}(Y = c)$, and call $c$ a mode if no label has
      a greater probability.
    parts:
    - book: $R(c) = 1 - p_c$.
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: risk_of_a_label
        scope: for every distribution
        facts: []
        statements:
        - given: []
          claim:
          - \operatorname{P}(θ \ne Y) = 1 - \operatorname{P}(Y = θ)
    - book: A constant minimizes $R$ if and only if it is a mode. The least risk is then $1 - \max_c p_c$.
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: minimizers
        scope: for every distribution
        facts: []
        statements:
        - given: []
          claim:
          - \text{(}\forall t \colon \operatorname{P}(Y = t) \le \operatorname{P}(Y = θ)\text{)}\qquad
            \iff θ \in \operatorname{argmin}_{t} \operatorname{P}(t \ne Y)
    - book: If there are finitely many labels, a mode exists.
      machine:
      - file: reference_impl/proofs/theorems/mode.py
        function: existence
        scope: for every distribution
        facts: []
        statements:
        - given:
          - Y \in [d]\text{ a.s.}
          claim:
          - \exists θ \colon \forall t \colon \operatorname{P}(Y = t) \le \operatorname{P}(Y = θ)
    also_proved:
    - file: reference_impl/proofs/theorems/mode.py
      function: shipped_code
      scope: for every distribution
      facts: []
      statements:
      - given: []
        claim:
        - \operatorname{P}(θ \ne Y) = 1 - \operatorname{P}(Y = θ)
      - given:
        - y_{1} = 1,\qquad y_{2} = 1,\qquad y_{3} = 2,\qquad y_{4} = 5,\qquad y_{5} = 5,\qquad θ = 1 \mathrel{\text{or}}
          θ = 5
        claim:
        - \operatorname{share}_{i \le 5}(θ \ne y_{i}) = 0.6
    tests:
    - file: tests/theorems/test_mode.py
      name: test_a_label_is_wrong_on_all_but_its_own_share
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_the_modes_are_the_labels_that_no_other_beats
      is_property: true
    - file: tests/theorems/test_mode.py
      name: test_the_modes_need_not_form_an_interval
      is_property: false
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/mode.py
      function: mode
      scope: for every sample
      facts: []
      statements:
      - given:
        - w \text{ weighs } n \text{ points}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{share}_{w}(t \ne y_{i})\qquad \iff θ \in S
        call: mode(y, w)
        returns: the set S
  thm-murphy:
    title: A lower Murphy curve wins under every Bregman or generalized pinball loss
    setting: Let the loss $\ell$ have the right derivative $\ell'_+$ in the prediction. Its elementary
      score $e_z(\theta, y)$ is $\lvert \ell'_+(z, y) \rvert$ if $\min(\theta, y) \le z < \max(\theta,
      y)$, and is otherwise 0. On a weighted sample, the *Murphy curve* $M(z)$ of a forecast is its average
      elementary score. Let $A$ and $B$ be two forecasts of the same outcomes.
    parts:
    - book: Let each outcome $y$ be allowed as a prediction. Let $\ell(\theta, y)$ be nonincreasing in
        $\theta$ up to $y$, be nondecreasing from there on, and be the integral of its derivative. Then
        $$ \ell(\theta, y) - \ell(y, y) = \int e_z(\theta, y) \, dz. \label{eq-elementary-scores} $$ So
        the area under the curve is the forecast's score, less that of perfect predictions.
      machine: []
    - book: Under the square loss, $M_A(z) \le M_B(z)$ for all $z$ if and only if $A$ scores at most what
        $B$ does under every loss $$ \varphi(y) - \varphi(\theta) - \varphi'(\theta)\,(y - \theta), \label{eq-murphy-bregman}
        $$ where $\varphi$ is convex, and $\varphi'(\theta)$ is its derivative or, at a kink, a subgradient.
      machine:
      - file: reference_impl/proofs/theorems/murphy.py
        function: bregman_losses
        scope: for finite distributions
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad d \ge 0,
          - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
            z_{i} < z_{j},
          - \text{(}\text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} f(x_{i}) = z_{k}\text{)}
            \mathrel{\text{and}} \text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} g(x_{i})
            = z_{k}\text{)}\text{)}\text{ at each point},
          - \forall j \colon 1 \le j \le d\qquad \implies z_{j} \in I \mathrel{\text{and}} z_{j + 1} \in
            I,
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I\qquad \implies φ(b)
            - φ(a) \ge φ'(a) \, (b - a),
          - \forall t \colon \operatorname{avg}_{w}[\left\lvert 2 \, (t - y_{i}) \right\rvert \, \mathbf{1}\{f(x_{i})
            \le t < y_{i} \mathrel{\text{or}} y_{i} \le t < f(x_{i})\}] \le \operatorname{avg}_{w}[\left\lvert
            2 \, (t - y_{i}) \right\rvert \, \mathbf{1}\{g(x_{i}) \le t < y_{i} \mathrel{\text{or}} y_{i}
            \le t < g(x_{i})\}]
          claim:
          - \operatorname{avg}_{w}[φ(y_{i}) - φ(f(x_{i})) - φ'(f(x_{i})) \, (y_{i} - f(x_{i}))] \le \operatorname{avg}_{w}[φ(y_{i})
            - φ(g(x_{i})) - φ'(g(x_{i})) \, (y_{i} - g(x_{i}))]
        - given:
          - w \text{ weighs } n \text{ points},
          - \forall φ \colon \forall φ' \colon \text{(}\forall a \colon \forall b \colon a \in I \mathrel{\text{and}}
            b \in I\qquad \implies φ(b) - φ(a) \ge φ'(a) \, (b - a)\text{)}\qquad \implies \operatorname{avg}_{w}[φ(y_{i})
            - φ(f(x_{i})) - φ'(f(x_{i})) \, (y_{i} - f(x_{i}))] \le \operatorname{avg}_{w}[φ(y_{i}) -
            φ(g(x_{i})) - φ'(g(x_{i})) \, (y_{i} - g(x_{i}))]
          claim:
          - \operatorname{avg}_{w}[\left\lvert 2 \, (t - y_{i}) \right\rvert \, \mathbf{1}\{f(x_{i}) \le
            t < y_{i} \mathrel{\text{or}} y_{i} \le t < f(x_{i})\}] \le \operatorname{avg}_{w}[\left\lvert
            2 \, (t - y_{i}) \right\rvert \, \mathbf{1}\{g(x_{i}) \le t < y_{i} \mathrel{\text{or}} y_{i}
            \le t < g(x_{i})\}]
        note: The two forecasts are f(x) and g(x), and z lists their values in order. Each direction has
          its own statement.
    - book: Under the pinball loss at a level $0 < \tau < 1$, $M_A(z) \le M_B(z)$ for all $z$ if and only
        if $A$ scores at most what $B$ does under every loss $$ \bigl( \mathbf{1}\{\theta \ge y\} - \tau
        \bigr) \bigl( g(\theta) - g(y) \bigr), \label{eq-murphy-quantile} $$ where $g$ is nondecreasing.
      machine:
      - file: reference_impl/proofs/theorems/murphy.py
        function: quantile_losses
        scope: for finite distributions
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1,\qquad d \ge 0,
          - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
            z_{i} < z_{j},
          - \text{(}\text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} f(x_{i}) = z_{k}\text{)}
            \mathrel{\text{and}} \text{(}\exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} g(x_{i})
            = z_{k}\text{)}\text{)}\text{ at each point},\qquad \text{(}\exists k \colon 1 \le k \le d
            + 1 \mathrel{\text{and}} y_{i} = z_{k}\text{)}\text{ at each point},
          - \forall s \colon \forall t \colon s \le t\qquad \implies G(s) \le G(t),
          - \forall t \colon \operatorname{avg}_{w}\left[\left\lvert \left\{\begin{array}{ll} 1 - τ &
            \text{if } t \ge y_{i} \\ -τ & \text{else} \end{array}\right\} \right\rvert \, \mathbf{1}\{f(x_{i})
            \le t < y_{i} \mathrel{\text{or}} y_{i} \le t < f(x_{i})\}\right] \le \operatorname{avg}_{w}\left[\left\lvert
            \left\{\begin{array}{ll} 1 - τ & \text{if } t \ge y_{i} \\ -τ & \text{else} \end{array}\right\}
            \right\rvert \, \mathbf{1}\{g(x_{i}) \le t < y_{i} \mathrel{\text{or}} y_{i} \le t < g(x_{i})\}\right]
          claim:
          - \operatorname{avg}_{w}[(\mathbf{1}\{f(x_{i}) \ge y_{i}\} - τ) \, (G(f(x_{i})) - G(y_{i}))]
            \le \operatorname{avg}_{w}[(\mathbf{1}\{g(x_{i}) \ge y_{i}\} - τ) \, (G(g(x_{i})) - G(y_{i}))]
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 < τ < 1,
          - \forall G \colon \text{(}\forall s \colon \forall t \colon s \le t\qquad \implies G(s) \le
            G(t)\text{)}\qquad \implies \operatorname{avg}_{w}[(\mathbf{1}\{f(x_{i}) \ge y_{i}\} - τ)
            \, (G(f(x_{i})) - G(y_{i}))] \le \operatorname{avg}_{w}[(\mathbf{1}\{g(x_{i}) \ge y_{i}\}
            - τ) \, (G(g(x_{i})) - G(y_{i}))]
          claim:
          - \operatorname{avg}_{w}\left[\left\lvert \left\{\begin{array}{ll} 1 - τ & \text{if } t \ge
            y_{i} \\ -τ & \text{else} \end{array}\right\} \right\rvert \, \mathbf{1}\{f(x_{i}) \le t <
            y_{i} \mathrel{\text{or}} y_{i} \le t < f(x_{i})\}\right] \le \operatorname{avg}_{w}\left[\left\lvert
            \left\{\begin{array}{ll} 1 - τ & \text{if } t \ge y_{i} \\ -τ & \text{else} \end{array}\right\}
            \right\rvert \, \mathbf{1}\{g(x_{i}) \le t < y_{i} \mathrel{\text{or}} y_{i} \le t < g(x_{i})\}\right]
        note: The scale is written G, and z lists the outcomes too.
    also_proved:
    - file: reference_impl/proofs/theorems/murphy.py
      function: areas
      scope: for finite distributions
      facts: []
      statements:
      - given:
        - d \ge 0,
        - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
          z_{i} < z_{j},
        - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} θ = z_{k},
        - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} y = z_{k}
        claim:
        - \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, \left\lvert 2 \, \left(\frac{z_{j} + z_{j +
          1}}{2} - y\right) \right\rvert \, \mathbf{1}\{θ \le \frac{z_{j} + z_{j + 1}}{2} < y \mathrel{\text{or}}
          y \le \frac{z_{j} + z_{j + 1}}{2} < θ\} = {(θ - y)}^{2}
        name: 'Square loss: the area under the elementary scores, by the midpoint of each cell'
      - given:
        - 0 \le τ \le 1,\qquad d \ge 0,
        - \forall i \colon \forall j \colon 1 \le i < j \mathrel{\text{and}} j \le d + 1\qquad \implies
          z_{i} < z_{j},
        - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} θ = z_{k},
        - \exists k \colon 1 \le k \le d + 1 \mathrel{\text{and}} y = z_{k}
        claim:
        - \sum\nolimits_{j = 1}^{d} (z_{j + 1} - z_{j}) \, \left\lvert \left\{\begin{array}{ll} 1 - τ
          & \text{if } \frac{z_{j} + z_{j + 1}}{2} \ge y \\ -τ & \text{else} \end{array}\right\} \right\rvert
          \, \mathbf{1}\{θ \le \frac{z_{j} + z_{j + 1}}{2} < y \mathrel{\text{or}} y \le \frac{z_{j} +
          z_{j + 1}}{2} < θ\} = \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge y \\ τ & \text{else}
          \end{array}\right\} \, \left\lvert θ - y \right\rvert
        name: 'Tilted loss: the area under the elementary scores, by the midpoint of each cell'
    tests:
    - file: tests/theorems/test_comparing.py
      name: test_the_area_under_the_curve_is_the_score
      is_property: true
    - file: tests/theorems/test_comparing.py
      name: test_the_package_computes_the_curve
      is_property: true
    - file: tests/theorems/test_comparing.py
      name: test_a_curve_is_nowhere_higher_iff_every_bregman_loss_agrees
      is_property: true
    - file: tests/theorems/test_comparing.py
      name: test_a_curve_is_nowhere_higher_iff_every_loss_for_the_quantile_agrees
      is_property: true
    - file: tests/theorems/test_comparing.py
      name: test_two_constants_whose_curves_cross
      is_property: false
    algorithm: []
  thm-optimality:
    title: The optimality condition
    setting: Let $L$ be a convex function on an open interval.
    parts:
    - book: Its left and right derivatives, $L'_-(\theta)$ and $L'_+(\theta)$, exist at every point.
      machine:
      - file: reference_impl/proofs/theorems/optimality.py
        function: slopes_exist
        scope: ''
        facts:
        - the intermediate value theorem
        statements:
        - given:
          - I \text{ is an open interval},\qquad L(a) \text{ is convex in } a \in I,\qquad θ \in I
          claim:
          - \exists s \colon \partial^-_{θ} L(θ) = s,
          - \exists s \colon \partial^+_{θ} L(θ) = s
    - book: A point $\theta$ minimizes $L$ if and only if $$ L'_-(\theta) \le 0 \le L'_+(\theta). \label{eq-optimality}
        $$
      machine:
      - file: reference_impl/proofs/theorems/optimality.py
        function: condition
        scope: ''
        facts: []
        statements:
        - given:
          - I \text{ is an open interval},\qquad L(a) \text{ is convex in } a \in I,\qquad θ \in I,\qquad
            \partial^-_{θ} L(θ) = s_-,\qquad \partial^+_{θ} L(θ) = s_+
          claim:
          - s_- \le 0 \le s_+\qquad \iff θ \in \operatorname{argmin}_{t \in I} L(t)
    - book: The minimizers form an interval, which may be a single point or empty.
      machine:
      - file: reference_impl/proofs/theorems/optimality.py
        function: interval
        scope: ''
        facts: []
        statements:
        - given:
          - I \text{ is an open interval},\qquad L(a) \text{ is convex in } a \in I,\qquad a \in \operatorname{argmin}_{t
            \in I} L(t),\qquad b \in \operatorname{argmin}_{t \in I} L(t),\qquad a < θ < b
          claim:
          - θ \in \operatorname{argmin}_{t \in I} L(t)
    - book: If instead $L$ is convex and differentiable on $\mathbb{R}^m$, then $\theta$ minimizes $L$
        if and only if its gradient $\nabla L(\theta)$ is 0.
      machine:
      - file: reference_impl/proofs/theorems/optimality.py
        function: gradient
        scope: ''
        facts: []
        statements:
        - given:
          - d \ge 0,\qquad L(a) \text{ is convex in } a,
          - \forall t \colon \lim\nolimits_{h \downarrow 0} \frac{L((h \, t_{j} + (1 - h) \, θ_{j})_j)
            - L(θ)}{h} = \sum\nolimits_{j = 1}^{d} ∇_{j} \, (t_{j} - θ_{j})
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies ∇_{j} = 0\text{)}\qquad \iff θ \in \operatorname{argmin}_{t}
            L(t)
    also_proved: []
    tests:
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_theta_minimizes_iff_zero_lies_between_its_slopes
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_absolute_value_is_least_at_its_kink
      is_property: false
    - file: tests/theorems/test_mean.py
      name: test_the_gradient_is_zero_at_the_mean_and_nowhere_else
      is_property: true
    algorithm: []
  thm-outliers:
    title: The median resists outliers and the mean does not
    setting: Let $y_1, \dots, y_n$ be real numbers.
    parts:
    - book: By moving any one point, the mean can be given any value.
      machine:
      - file: reference_impl/proofs/theorems/outliers.py
        function: the_mean_goes_anywhere
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad \operatorname{share}_{w}(i = k) > 0
          claim:
          - \exists c \colon \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} c & \text{if } i = k
            \\ y_{i} & \text{else} \end{array}\right\}\right] = t
    - book: If fewer than $n/2$ of the points are moved, to any places, then every median of the new data
        lies between the least and the greatest of the points that were not moved.
      machine:
      - file: reference_impl/proofs/theorems/outliers.py
        function: the_median_stays
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad \text{(}\text{not } \operatorname{moved}(i) \implies
            a \le y_{i} \le b\text{)}\text{ at each point},\qquad \operatorname{share}_{w}(\operatorname{moved}(i))
            < \tfrac{1}{2}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[\left\lvert t - y_{i} \right\rvert]\qquad
            \implies a \le θ \le b
    also_proved: []
    tests:
    - file: tests/theorems/test_outliers.py
      name: test_one_moved_point_takes_the_mean_anywhere
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_while_fewer_than_half_move_every_median_stays_among_the_others
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_with_weights_it_is_less_than_half_of_the_weight_that_may_move
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_half_of_the_points_can_take_a_median_anywhere
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_a_quantile_stays_while_the_share_that_moves_is_below_tau_and_its_complement
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_the_fractional_middle_follows_the_square_root_of_a_far_outlier
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_one_small_point_takes_the_relative_losses_towards_zero
      is_property: true
    - file: tests/theorems/test_outliers.py
      name: test_one_moved_point_takes_an_expectile_anywhere
      is_property: true
    algorithm: []
  thm-pairs:
    title: A minimizer and the least risk can be asked for together
    setting: For a loss $\ell$, score the pair of a prediction $\theta$ and a number $v > 0$ by $$ S(\theta,
      v, y) = \log v + \frac{\ell(\theta, y)}{v}. \label{eq-pair-loss} $$ Only predictions of finite risk
      compete.
    parts:
    - book: Let the risk under $\ell$ attain a least value $m > 0$. Then $(\theta, v)$ minimizes the risk
        under $S$ if and only if $\theta$ minimizes that under $\ell$, and $v = m$.
      machine:
      - file: reference_impl/proofs/theorems/pairs.py
        function: minimizer_and_least_risk
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - c \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t, Y)],\qquad \operatorname{E}[ℓ(c,
            Y)] > 0
          claim:
          - θ \in \operatorname{argmin}_{t \colon t_{1} \in I \mathrel{\text{and}} t_{2} > 0} \operatorname{E}\left[\operatorname{log}(t_{2})
            + \frac{ℓ(t_{1}, Y)}{t_{2}}\right]\qquad \iff θ_{1} \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t,
            Y)] \mathrel{\text{and}} θ_{2} = \operatorname{E}[ℓ(c, Y)]
        note: The pair is written (θ₁, θ₂), and c is a minimizer of the first risk.
    - book: Let $\ell$ be the square loss, and let $0 < \operatorname{Var} Y < \infty$. Then the only
        minimizer is $(\operatorname{E} Y, \operatorname{Var} Y)$.
      machine:
      - file: reference_impl/proofs/theorems/pairs.py
        function: mean_and_variance
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad \operatorname{Var}(Y) > 0
          claim:
          - θ \in \operatorname{argmin}_{t \colon t_{2} > 0} \operatorname{E}\left[\operatorname{log}(t_{2})
            + \frac{{(t_{1} - Y)}^{2}}{t_{2}}\right]\qquad \iff θ_{1} = \operatorname{E}[Y] \mathrel{\text{and}}
            θ_{2} = \operatorname{Var}(Y)
    - book: Let $\ell(\theta, y) = \theta + (y - \theta)_+ / (1 - \tau)$, with $0 < \tau < 1$ and $t_+
        = \max(t, 0)$. Let $\operatorname{E} \lvert Y \rvert < \infty$, let $c$ be a $\tau$-quantile,
        and let the expected shortfall $$ s = c + \frac{\operatorname{E} (Y - c)_+}{1 - \tau} \label{eq-expected-shortfall}
        $$ be positive. Then the minimizers are the pairs of a $\tau$-quantile and $s$.
      machine:
      - file: reference_impl/proofs/theorems/pairs.py
        function: quantile_and_shortfall
        scope: for every distribution
        facts:
        - continuity of measure
        - the tangents of log and exp
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{P}(Y
            < c) \le τ \le \operatorname{P}(Y \le c),\qquad \operatorname{E}\left[c + \frac{\max(Y - c,
            0)}{1 - τ}\right] > 0
          claim:
          - θ \in \operatorname{argmin}_{t \colon t_{2} > 0} \operatorname{E}\left[\operatorname{log}(t_{2})
            + \frac{t_{1} + \frac{\max(Y - t_{1}, 0)}{1 - τ}}{t_{2}}\right]\qquad \iff \operatorname{P}(Y
            < θ_{1}) \le τ \le \operatorname{P}(Y \le θ_{1}) \mathrel{\text{and}} θ_{2} = \operatorname{E}\left[c
            + \frac{\max(Y - c, 0)}{1 - τ}\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_absolute_loss_gives_the_medians_and_their_risk
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_square_loss_gives_the_mean_and_the_variance
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_value_at_risk_and_expected_shortfall
      is_property: true
    - file: tests/theorems/test_distribution_forecasts.py
      name: test_the_shortfall_can_split_an_outcome
      is_property: false
    algorithm: []
  thm-percentage:
    title: Percentage loss is minimized by a median with weights 1/y
    setting: Let $y_1, \dots, y_n > 0$, and let $L(\theta) = \frac1n \sum_i |\theta - y_i| / y_i$ for
      $\theta > 0$. Both parts hold for data with weights $w_i \ge 0$ of positive sum, with $w_i / y_i$
      in place of $1/y_i$ and the weighted medians in place of the ordinary ones.
    parts:
    - book: The minimizers of $L$ are the medians of the data under the weights $1/y_i$. That is, with
        $V = \sum_i 1/y_i$, a prediction $\theta$ minimizes $L$ if and only if $$ \sum_{y_i < \theta}
        \frac{1}{y_i} \le \frac{V}{2} \qquad \text{and} \qquad \sum_{y_i > \theta} \frac{1}{y_i} \le \frac{V}{2}.
        \label{eq-percentage-condition} $$
      machine:
      - file: reference_impl/proofs/losses/percentage.py
        function: weighted_medians
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\left\lvert y_{i} \right\rvert}\right]\qquad \iff θ > 0 \mathrel{\text{and}}
            \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{y_{i} < θ\}\right] \le \frac{\operatorname{avg}_{w}\left[\frac{1}{y_{i}}\right]}{2}
            \mathrel{\text{and}} \operatorname{avg}_{w}\left[\frac{1}{y_{i}} \, \mathbf{1}\{y_{i} > θ\}\right]
            \le \frac{\operatorname{avg}_{w}\left[\frac{1}{y_{i}}\right]}{2}
    - book: No minimizer of $L$ lies above any ordinary median.
      machine:
      - file: reference_impl/proofs/losses/percentage.py
        function: never_above_a_median
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point},\qquad \operatorname{share}_{w}(y_{i}
            < a) \le \tfrac{1}{2},\qquad \operatorname{share}_{w}(y_{i} > a) \le \tfrac{1}{2}
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
            \right\rvert}{\left\lvert y_{i} \right\rvert}\right]\qquad \implies θ \le a
    also_proved:
    - file: reference_impl/proofs/losses/percentage.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - y > 0,\qquad θ > 0
        claim:
        - \frac{\left\lvert y - y \right\rvert}{\left\lvert y \right\rvert} = 0,\qquad \frac{\left\lvert
          θ - y \right\rvert}{\left\lvert y \right\rvert} \ge 0
      - given:
        - w \text{ weighs } n \text{ points},\qquad y_{i} > 0\text{ at each point}
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{w}\left[\frac{\left\lvert t - y_{i}
          \right\rvert}{\left\lvert y_{i} \right\rvert}\right]\qquad \iff θ > 0 \mathrel{\text{and}} \operatorname{avg}_{w}\left[\frac{1}{\left\lvert
          y_{i} \right\rvert} \, \mathbf{1}\{y_{i} < θ\}\right] \le \tfrac{1}{2} \, \operatorname{avg}_{w}\left[\frac{1}{\left\lvert
          y_{i} \right\rvert}\right] \mathrel{\text{and}} \operatorname{avg}_{w}\left[\frac{1}{\left\lvert
          y_{i} \right\rvert} \, \mathbf{1}\{y_{i} > θ\}\right] \le (1 - \tfrac{1}{2}) \, \operatorname{avg}_{w}\left[\frac{1}{\left\lvert
          y_{i} \right\rvert}\right]
      - given:
        - y_{1} = 1,\qquad y_{2} = 3
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 2}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\left\lvert y_{i} \right\rvert}\right]\qquad \iff θ = 1,
        - θ = 1\qquad \implies \operatorname{avg}_{i \le 2}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\left\lvert
          y_{i} \right\rvert}\right] = \tfrac{1}{3}
      - given:
        - y_{1} = 1,\qquad y_{2} = 2,\qquad y_{3} = 2
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert t -
          y_{i} \right\rvert}{\left\lvert y_{i} \right\rvert}\right]\qquad \iff 1 \le θ \le 2,
        - 1 \le θ \le 2\qquad \implies \operatorname{avg}_{i \le 3}\left[\frac{\left\lvert θ - y_{i} \right\rvert}{\left\lvert
          y_{i} \right\rvert}\right] = \tfrac{1}{3}
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_percentage.py
      name: test_theta_minimizes_iff_it_is_a_median_under_weights_one_over_y
      is_property: true
    - file: tests/theorems/test_percentage.py
      name: test_no_minimizer_lies_above_any_median
      is_property: true
    - file: tests/theorems/test_percentage.py
      name: test_worked_percentage_minimizer
      is_property: false
    - file: tests/theorems/test_percentage.py
      name: test_the_minimizer_can_lie_above_the_mean
      is_property: false
    algorithm: []
  thm-pointwise:
    title: The best predictor is best at each x
    setting: Let predictions lie in one set of real numbers, and outcomes in another. Let the loss $\ell$
      be real, nonnegative and measurable. Write $R(f) = \operatorname{E} \ell(f(X), Y)$ and $r(c, x)
      = \operatorname{E}[\ell(c, Y) \mid X = x]$. Suppose that there is a measurable $f^*$ such that $f^*(x)$
      minimizes $r(\cdot, x)$ for almost every $x$, and that $R(f^*) < \infty$.
    parts:
    - book: $f^*$ minimizes $R$.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: star_is_best
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \forall θ \colon \forall u \colon θ \in I \mathrel{\text{and}} u \in D\qquad \implies ℓ(θ,
            u) \ge 0,
          - Y \in D\text{ a.s.},\qquad f^*(X) \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t,
            Y) \mid X]\text{ a.s.},\qquad \operatorname{E}[\left\lvert ℓ(f^*(X), Y) \right\rvert] < \infty
          claim:
          - f^* \in \operatorname{argmin}_{g \colon g(X) \in I\text{ a.s.}} \operatorname{E}[ℓ(g(X), Y)]
    - book: A measurable $f$ minimizes $R$ if and only if $f(x)$ minimizes $r(\cdot, x)$ for almost every
        $x$.
      machine:
      - file: reference_impl/proofs/theorems/conditional.py
        function: best_at_each_input
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \forall θ \colon \forall u \colon θ \in I \mathrel{\text{and}} u \in D\qquad \implies ℓ(θ,
            u) \ge 0,
          - Y \in D\text{ a.s.},\qquad f^*(X) \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t,
            Y) \mid X]\text{ a.s.},\qquad \operatorname{E}[\left\lvert ℓ(f^*(X), Y) \right\rvert] < \infty
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) \in I\text{ a.s.}} \operatorname{E}[ℓ(g(X), Y)]\qquad
            \iff f(X) \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t, Y) \mid X]\text{ a.s.}
    also_proved: []
    tests:
    - file: tests/theorems/test_conditional_mean.py
      name: test_the_risk_is_the_expectation_of_the_conditional_risk
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_a_predictor_is_best_iff_it_is_best_at_every_possible_x
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    algorithm:
    - file: reference_impl/proofs/algorithms/conditional.py
      function: conditional
      scope: for every sample
      facts: []
      statements:
      - given:
        - w \text{ weighs } n \text{ points},
        - \forall i \colon 1 \le i \le n\qquad \implies y_{i} \in D
        claim:
        - a \in S\qquad \iff \sum\nolimits_{i = 1}^{n} w_{i} \, \mathbf{1}\{x_{i} = a\} > 0,
        - a \in S\qquad \iff m(a) \ge 1,
        - m'(a) = m(a),\qquad \sum\nolimits_{i = 1}^{m(a)} w'(a, i) \, ℓ(θ, y'(a, i)) = \sum\nolimits_{i
          = 1}^{n} w_{i} \, ℓ(θ, y_{i}) \, \mathbf{1}\{x_{i} = a\},
        - \forall k \colon 1 \le k \le m(a)\qquad \implies w'(a, k) > 0 \mathrel{\text{and}} y'(a, k)
          \in D
        call: conditional(best, x, y, w)
        returns: a dict that has, at each a in S, the best of m outcomes y′ and m′ weights w′
  thm-probabilities:
    title: The log loss and the Brier score ask for the true probabilities
    setting: Let $Y$ have any distribution $p$ on $K$ labels. A forecast $q$ is any such distribution,
      and has the risk $R(q) = \operatorname{E} \ell(q, Y)$.
    parts:
    - book: Under the log loss $-\log q_y$, the only minimizer is $q = p$. The risk is finite if $q_k
        > 0$ wherever $p_k > 0$, and then, with sums over the labels that have $p_k > 0$, $$ R(q) = \underbrace{-\sum_k
        p_k \log p_k}_{\text{entropy}} + \underbrace{\sum_k p_k \log \frac{p_k}{q_k}}_{\text{divergence}}.
        \label{eq-cross-entropy} $$
      machine:
      - file: reference_impl/proofs/theorems/probabilities.py
        function: log_loss
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given:
          - Y \in [d]\text{ a.s.},\qquad q \in \Delta_d,\qquad q(Y) > 0\text{ a.s.}
          claim:
          - \operatorname{E}[\left\lvert -\operatorname{log}(q(Y)) \right\rvert] < \infty,\qquad \operatorname{E}[-\operatorname{log}(q(Y))]
            = -\left(\sum\nolimits_{j = 1}^{d} \operatorname{P}(Y = j) \, \operatorname{log}(\operatorname{P}(Y
            = j))\right) + \sum\nolimits_{j = 1}^{d} \operatorname{P}(Y = j) \, (\operatorname{log}(\operatorname{P}(Y
            = j)) - \operatorname{log}(q(j)))
        - given:
          - Y \in [d]\text{ a.s.},\qquad q \in \Delta_d,\qquad q(Y) > 0\text{ a.s.}
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies q(j) = \operatorname{P}(Y = j)\text{)}\qquad
            \iff q \in \operatorname{argmin}_{r \colon r \in \Delta_d \mathrel{\text{and}} r(Y) > 0\text{
            a.s.}} \operatorname{E}[-\operatorname{log}(r(Y))]
    - book: Under the Brier score ${\sum_k (q_k - \mathbf{1}\{y = k\})^2}$, the only minimizer is $q =
        p$, and $$ R(q) = \underbrace{1 - \sum_k p_k^2}_{\text{Gini impurity}} + \sum_k (q_k - p_k)^2.
        \label{eq-brier-risk} $$
      machine:
      - file: reference_impl/proofs/theorems/probabilities.py
        function: brier_score
        scope: for every distribution
        facts: []
        statements:
        - given:
          - Y \in [d]\text{ a.s.}
          claim:
          - \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} {(q(j) - \mathbf{1}\{Y = j\})}^{2}\right]
            = 1 - \left(\sum\nolimits_{j = 1}^{d} {\operatorname{P}(Y = j)}^{2}\right) + \sum\nolimits_{j
            = 1}^{d} {(q(j) - \operatorname{P}(Y = j))}^{2}
        - given:
          - Y \in [d]\text{ a.s.},\qquad q \in \Delta_d
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies q(j) = \operatorname{P}(Y = j)\text{)}\qquad
            \iff q \in \operatorname{argmin}_{r \colon r \in \Delta_d} \operatorname{E}\left[\sum\nolimits_{j
            = 1}^{d} {(r(j) - \mathbf{1}\{Y = j\})}^{2}\right]
    - book: Under absolute error ${\sum_k \lvert q_k - \mathbf{1}\{y = k\} \rvert}$, the risk is $R(q)
        = 2 \bigl(1 - \sum_k p_k q_k\bigr)$. A forecast is a minimizer if and only if every label with
        $q_k > 0$ is a [mode][thm-mode].
      machine:
      - file: reference_impl/proofs/theorems/probabilities.py
        function: absolute_error
        scope: for every distribution
        facts: []
        statements:
        - given:
          - Y \in [d]\text{ a.s.},\qquad q \in \Delta_d
          claim:
          - \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} \left\lvert q(j) - \mathbf{1}\{Y = j\} \right\rvert\right]
            = 2 \, \left(1 - \left(\sum\nolimits_{j = 1}^{d} \operatorname{P}(Y = j) \, q(j)\right)\right)
        - given:
          - Y \in [d]\text{ a.s.},\qquad θ \in [d],
          - \forall j \colon 1 \le j \le d\qquad \implies \operatorname{P}(Y = j) \le \operatorname{P}(Y
            = θ),
          - q \in \Delta_d
          claim:
          - \text{(}\forall j \colon 1 \le j \le d\qquad \implies \text{(}q(j) > 0\qquad \implies \operatorname{P}(Y
            = j) = \operatorname{P}(Y = θ)\text{)}\text{)}\qquad \iff q \in \operatorname{argmin}_{r \colon
            r \in \Delta_d} \operatorname{E}\left[\sum\nolimits_{j = 1}^{d} \left\lvert r(j) - \mathbf{1}\{Y
            = j\} \right\rvert\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_mistakes.py
      name: test_absolute_error_prefers_certainty_to_the_true_probability
      is_property: false
    - file: tests/theorems/test_probabilities.py
      name: test_every_other_forecast_has_a_higher_risk_than_the_truth
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_the_log_risk_is_entropy_plus_divergence
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_the_brier_risk_is_impurity_plus_squared_distance
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_absolute_error_is_least_iff_all_is_on_the_modes
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_the_package_gives_the_shares_and_the_risks_from_a_column_for_each_label
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_with_two_labels_the_shipped_losses_ask_for_the_same
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_a_certain_label_has_risk_zero_which_an_open_interval_cannot_reach
      is_property: false
    - file: tests/theorems/test_probabilities.py
      name: test_three_of_one_label_and_one_of_another
      is_property: false
    - file: tests/theorems/test_probabilities.py
      name: test_the_package_scores_a_row_of_probabilities
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_label_smoothing_asks_for_a_mixture_with_the_even_forecast
      is_property: true
    - file: tests/theorems/test_probabilities.py
      name: test_the_focal_loss_is_not_proper
      is_property: false
    algorithm: []
  thm-pseudo-residuals:
    title: At a best constant the pseudo-residuals can cancel
    setting: Let predictions range over an open interval, and let the loss be convex in $\theta$ for each
      outcome. A *pseudo-residual* at $\theta$ is minus any number from the left to the right derivative
      of the loss there. | Loss | Pseudo-residual | |---|---| | Square | ${2(y - \theta)}$ | | Absolute
      | $-1$ if ${y < \theta}$, and 1 if ${y > \theta}$. Any in ${[-1, 1]}$ if ${y = \theta}$. | | Pinball
      | ${\tau - 1}$ if ${y < \theta}$, and $\tau$ if ${y > \theta}$. Any in ${[\tau - 1, \tau]}$ if ${y
      = \theta}$. | | Huber | ${y - \theta}$, clipped to ${[-\delta, \delta]}$ |
    parts:
    - book: A constant $\theta$ minimizes the empirical risk if and only if each $y_i$ has a pseudo-residual
        $\rho_i$ at $\theta$ such that $$ \sum_i \rho_i = 0. \label{eq-pseudo-residuals-balance} $$ For
        data with weights $w_i \ge 0$ of positive sum, multiply the $i$th term by $w_i$.
      machine:
      - file: reference_impl/proofs/theorems/pseudo_residuals.py
        function: on_data
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an open interval},\qquad ℓ(a, y_{i})
            \text{ is convex in } a \in I\text{ at each point},\qquad θ \in I,\qquad \text{(}\partial^-_{θ}
            ℓ(θ, y_{i}) = ℓ'_-(θ, y_{i}) \mathrel{\text{and}} \partial^+_{θ} ℓ(θ, y_{i}) = ℓ'_+(θ, y_{i})\text{)}\text{
            at each point},\qquad -ℓ'_+(θ, y_{i}) \le ρ(i) \le -ℓ'_-(θ, y_{i})\text{ at each point},\qquad
            \operatorname{avg}_{w}[ρ(i)] = 0
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{avg}_{w}[ℓ(t, y_{i})]
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an open interval},\qquad ℓ(a, y_{i})
            \text{ is convex in } a \in I\text{ at each point},\qquad θ \in I,\qquad \text{(}\partial^-_{θ}
            ℓ(θ, y_{i}) = ℓ'_-(θ, y_{i}) \mathrel{\text{and}} \partial^+_{θ} ℓ(θ, y_{i}) = ℓ'_+(θ, y_{i})\text{)}\text{
            at each point},\qquad θ \in \operatorname{argmin}_{t \in I} \operatorname{avg}_{w}[ℓ(t, y_{i})]
          claim:
          - \exists ρ \colon -ℓ'_+(θ, y_{i}) \le ρ(y_{i}) \le -ℓ'_-(θ, y_{i})\text{ at each point} \mathrel{\text{and}}
            \operatorname{avg}_{w}[ρ(y_{i})] = 0
    - book: Let the loss and its left and right derivatives be measurable, and let every constant have
        a finite true risk. Then $\theta$ is a best constant if and only if there is a measurable choice
        $\rho(y)$ of pseudo-residuals at $\theta$ with $\operatorname{E} \rho(Y) = 0$.
      machine:
      - file: reference_impl/proofs/theorems/pseudo_residuals.py
        function: on_average
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - I \text{ is an open interval},\qquad ℓ(a, Y) \text{ is convex in } a \in I\text{ a.s.},
          - \forall t \colon t \in I\qquad \implies \operatorname{E}[\left\lvert ℓ(t, Y) \right\rvert]
            < \infty,
          - θ \in I,\qquad \text{(}\partial^-_{θ} ℓ(θ, Y) = ℓ'_-(θ, Y) \mathrel{\text{and}} \partial^+_{θ}
            ℓ(θ, Y) = ℓ'_+(θ, Y)\text{)}\text{ a.s.},\qquad -ℓ'_+(θ, Y) \le ρ(Y) \le -ℓ'_-(θ, Y)\text{
            a.s.},\qquad \operatorname{E}[ρ(Y)] = 0
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t, Y)]
        - given:
          - I \text{ is an open interval},\qquad ℓ(a, Y) \text{ is convex in } a \in I\text{ a.s.},
          - \forall t \colon t \in I\qquad \implies \operatorname{E}[\left\lvert ℓ(t, Y) \right\rvert]
            < \infty,
          - θ \in I,\qquad \text{(}\partial^-_{θ} ℓ(θ, Y) = ℓ'_-(θ, Y) \mathrel{\text{and}} \partial^+_{θ}
            ℓ(θ, Y) = ℓ'_+(θ, Y)\text{)}\text{ a.s.},\qquad θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t,
            Y)]
          claim:
          - \exists ρ \colon -ℓ'_+(θ, Y) \le ρ(Y) \le -ℓ'_-(θ, Y)\text{ a.s.} \mathrel{\text{and}} \operatorname{E}[ρ(Y)]
            = 0
    - book: These are the pseudo-residuals of four losses.
      machine:
      - file: reference_impl/proofs/theorems/pseudo_residuals.py
        function: named_losses
        scope: ''
        facts: []
        statements:
        - given:
          - \forall t \colon L(t) = {(t - y)}^{2}
          claim:
          - \partial^-_{θ} L(θ) = 2 \, (θ - y),\qquad \partial^+_{θ} L(θ) = 2 \, (θ - y),
          - -2 \, (θ - y) \le ρ \le -2 \, (θ - y)\qquad \iff ρ = 2 \, (y - θ)
          name: Square loss
        - given:
          - \forall t \colon L(t) = \left\lvert t - y \right\rvert
          claim:
          - \partial^-_{θ} L(θ) = \left\{\begin{array}{ll} 1 & \text{if } y < θ \\ -1 & \text{else} \end{array}\right\},\qquad
            \partial^+_{θ} L(θ) = \left\{\begin{array}{ll} 1 & \text{if } θ \ge y \\ -1 & \text{else}
            \end{array}\right\},
          - -\left\{\begin{array}{ll} 1 & \text{if } θ \ge y \\ -1 & \text{else} \end{array}\right\} \le
            ρ \le -\left\{\begin{array}{ll} 1 & \text{if } y < θ \\ -1 & \text{else} \end{array}\right\}\qquad
            \iff \text{(}y < θ \mathrel{\text{and}} ρ = -1\text{)} \mathrel{\text{or}} \text{(}y = θ \mathrel{\text{and}}
            -1 \le ρ \le 1\text{)} \mathrel{\text{or}} \text{(}y > θ \mathrel{\text{and}} ρ = 1\text{)}
          name: Absolute loss
        - given:
          - 0 \le τ \le 1,
          - \forall t \colon L(t) = \left\{\begin{array}{ll} 1 - τ & \text{if } t \ge y \\ τ & \text{else}
            \end{array}\right\} \, \left\lvert t - y \right\rvert
          claim:
          - \partial^-_{θ} L(θ) = \left\{\begin{array}{ll} 1 - τ & \text{if } y < θ \\ -τ & \text{else}
            \end{array}\right\},\qquad \partial^+_{θ} L(θ) = \left\{\begin{array}{ll} 1 - τ & \text{if
            } θ \ge y \\ -τ & \text{else} \end{array}\right\},
          - -\left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge y \\ -τ & \text{else} \end{array}\right\}
            \le ρ \le -\left\{\begin{array}{ll} 1 - τ & \text{if } y < θ \\ -τ & \text{else} \end{array}\right\}\qquad
            \iff \text{(}y < θ \mathrel{\text{and}} ρ = τ - 1\text{)} \mathrel{\text{or}} \text{(}y =
            θ \mathrel{\text{and}} τ - 1 \le ρ \le τ\text{)} \mathrel{\text{or}} \text{(}y > θ \mathrel{\text{and}}
            ρ = τ\text{)}
          name: Tilted loss
        - given:
          - δ > 0,
          - \forall t \colon L(t) = \min(\left\lvert t - y \right\rvert, δ) \, \left(\left\lvert t - y
            \right\rvert - \frac{\min(\left\lvert t - y \right\rvert, δ)}{2}\right)
          claim:
          - \partial^-_{θ} L(θ) = \min(\max(θ - y, -δ), δ),\qquad \partial^+_{θ} L(θ) = \min(\max(θ -
            y, -δ), δ),
          - -\min(\max(θ - y, -δ), δ) \le ρ \le -\min(\max(θ - y, -δ), δ)\qquad \iff ρ = \left\{\begin{array}{ll}
            δ & \text{if } y - θ > δ \\ \left\{\begin{array}{ll} -δ & \text{if } y - θ < -δ \\ y - θ &
            \text{else} \end{array}\right\} & \text{else} \end{array}\right\}
          name: Huber loss
    also_proved: []
    tests:
    - file: tests/theorems/test_likelihood.py
      name: test_pseudo_residuals_can_cancel_exactly_where_no_prediction_does_better
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_any_choice_of_pseudo_residuals_bounds_what_a_move_can_gain
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_the_table_of_pseudo_residuals
      is_property: true
    - file: tests/theorems/test_likelihood.py
      name: test_the_points_at_the_median_take_up_the_slack
      is_property: false
    algorithm: []
  thm-quantile:
    title: A quantile minimizes the pinball risk
    setting: Let $y_1, \dots, y_n$ be real numbers, let $0 \le \tau \le 1$, and let $L$ be the average
      pinball loss at level $\tau$. Let $n_-$ and $n_+$ count the indices with $y_i < \theta$ and with
      $y_i > \theta$.
    parts:
    - book: $L$ is piecewise linear, with the left and right derivatives $$ L'_-(\theta) = \frac{n_-}{n}
        - \tau, \qquad L'_+(\theta) = 1 - \tau - \frac{n_+}{n}. \label{eq-quantile-slopes} $$
      machine:
      - file: reference_impl/proofs/losses/tilted.py
        function: slopes
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1
          claim:
          - \partial^-_{θ} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge
            y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i} \right\rvert\right]
            = \operatorname{share}_{w}(y_{i} < θ) - τ,\qquad \partial^+_{θ} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i}
            \right\rvert\right] = 1 - τ - \operatorname{share}_{w}(y_{i} > θ)
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1,\qquad θ < t,\qquad \text{(}y_{i}
            \le θ \mathrel{\text{or}} y_{i} \ge t\text{)}\text{ at each point}
          claim:
          - \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } t \ge y_{i} \\ τ &
            \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right] - \operatorname{avg}_{w}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i}
            \right\rvert\right] = (1 - τ - \operatorname{share}_{w}(y_{i} > θ)) \, (t - θ)
    - book: 'A number $\theta$ minimizes $L$ if and only if it is a $\tau$-quantile: $n_-/n \le \tau \le
        1 - n_+/n$. If $\theta$ is not a data point, this says that $n_-/n = \tau$.'
      machine:
      - file: reference_impl/proofs/losses/tilted.py
        function: quantiles
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
            \iff \operatorname{share}_{w}(y_{i} < θ) \le τ \le 1 - \operatorname{share}_{w}(y_{i} > θ)
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1,\qquad y_{i} \ne θ\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
            \iff \operatorname{share}_{w}(y_{i} < θ) = τ
    - book: At $\tau = 0$ the minimizers are $(-\infty,\, \min_i y_i]$, and at $\tau = 1$ they are $[\max_i
        y_i,\, \infty)$.
      machine:
      - file: reference_impl/proofs/losses/tilted.py
        function: extreme_levels
        scope: for every sample
        facts:
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1,\qquad τ = 0
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
            \iff θ \le y_{i}\text{ at each point}
        - given:
          - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1,\qquad τ = 1
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ
            & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
            \iff θ \ge y_{i}\text{ at each point}
    also_proved:
    - file: reference_impl/proofs/losses/tilted.py
      function: shipped_code
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - 0 \le τ \le 1
        claim:
        - \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge y \\ τ & \text{else} \end{array}\right\} \,
          \left\lvert θ - y \right\rvert = (\tfrac{1}{2} - τ) \, (θ - y) + \tfrac{1}{2} \, \left\lvert
          θ - y \right\rvert
      - given:
        - 0 \le τ \le 1
        claim:
        - \left\{\begin{array}{ll} 1 - τ & \text{if } y \ge y \\ τ & \text{else} \end{array}\right\} \,
          \left\lvert y - y \right\rvert = 0,\qquad \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge
          y \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y \right\rvert \ge 0
      - given:
        - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ &
          \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
          \iff \operatorname{share}_{w}(y_{i} < θ) \le τ \, \operatorname{avg}_{w}[1] \mathrel{\text{and}}
          \operatorname{share}_{w}(y_{i} > θ) \le (1 - τ) \, \operatorname{avg}_{w}[1]
      - given:
        - y_{1} = 4,\qquad y_{2} = 7,\qquad y_{3} = 7,\qquad y_{4} = 8,\qquad y_{5} = 9,\qquad τ = 0.1
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i}
          \right\rvert\right]\qquad \iff θ = 4,
        - θ = 4\qquad \implies \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
          } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i} \right\rvert\right]
          = 0.3
      - given:
        - y_{1} = 4,\qquad y_{2} = 7,\qquad y_{3} = 7,\qquad y_{4} = 8,\qquad y_{5} = 9,\qquad τ = 0.2
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i}
          \right\rvert\right]\qquad \iff 4 \le θ \le 7,
        - 4 \le θ \le 7\qquad \implies \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1 -
          τ & \text{if } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i} \right\rvert\right]
          = 0.6
      - given:
        - y_{1} = 4,\qquad y_{2} = 7,\qquad y_{3} = 7,\qquad y_{4} = 8,\qquad y_{5} = 9,\qquad τ = \tfrac{1}{2}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1
          - τ & \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i}
          \right\rvert\right]\qquad \iff θ = 7,
        - θ = 7\qquad \implies \operatorname{avg}_{i \le 5}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
          } θ \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert θ - y_{i} \right\rvert\right]
          = 0.6
    tests:
    - file: tests/theorems/test_every_loss.py
      name: test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem
      is_property: false
    - file: tests/theorems/test_every_loss.py
      name: test_the_package_computes_the_risk_as_defined
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_no_perturbation_of_a_minimizer_lowers_the_risk
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_every_minimizer_has_the_same_risk_and_every_other_point_has_more
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_whole_weight_counts_a_point_that_many_times
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_gives_what_the_general_solver_gives
      is_property: true
    - file: tests/theorems/test_every_loss.py
      name: test_a_shortcut_and_the_general_solver_agree_on_floats
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_risk_lies_on_or_below_its_chords
      is_property: true
    - file: tests/theorems/test_foundations.py
      name: test_the_slopes_are_the_limits_of_difference_quotients
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_at_one_half_the_tilted_loss_is_only_half_the_absolute_loss
      is_property: true
    - file: tests/theorems/test_mistakes.py
      name: test_an_interpolated_quantile_need_not_minimize
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_an_interpolated_quantile_does_minimize_when_n_times_tau_is_whole
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_theta_minimizes_iff_it_is_a_tau_quantile
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_the_slopes_compare_the_counts_with_tau
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_the_risk_is_straight_between_the_data
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_the_tilted_loss_is_half_the_absolute_loss_plus_a_tilt
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_predicting_too_low_costs_more_iff_tau_is_above_one_half
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_the_quantiles_at_zero_and_one_are_half_lines
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_on_sorted_data_the_quantiles_are_read_off_at_n_times_tau
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_quantiles_do_not_cross
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_the_newsvendor_does_best_at_a_quantile_of_the_demand
      is_property: true
    - file: tests/theorems/test_quantile.py
      name: test_worked_quantiles
      is_property: false
    - file: tests/theorems/test_textbook.py
      name: test_one_sample
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_columns
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_groups
      is_property: true
    - file: tests/theorems/test_textbook.py
      name: test_a_long_sample
      is_property: false
    algorithm:
    - file: reference_impl/proofs/algorithms/quantiles.py
      function: quantile
      scope: for every sample
      facts:
      - continuity of measure
      statements:
      - given:
        - w \text{ weighs } n \text{ points},\qquad 0 \le τ \le 1,\qquad -\infty < θ < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}\left[\left\{\begin{array}{ll} 1 - τ &
          \text{if } t \ge y_{i} \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - y_{i} \right\rvert\right]\qquad
          \iff \operatorname{lo} \le θ \le \operatorname{hi}
        call: quantile(y, w, tau)
        returns: (lo, hi)
  thm-quantile-losses:
    title: A quantile minimizes the pinball risk on every increasing scale
    setting: Let $0 < \tau < 1$, and let $g$ be nondecreasing on an interval $I$, over which the predictions
      range. Let $Y$ lie in $I$, with $\operatorname{E} \lvert g(Y) \rvert < \infty$, and let $R$ be its
      risk under the loss $(\mathbf{1}\{\theta \ge y\} - \tau)(g(\theta) - g(y))$.
    parts:
    - book: Every [$\tau$-quantile](true-risk.md#quantiles-and-medians) of $Y$ minimizes $R$.
      machine:
      - file: reference_impl/proofs/theorems/quantile_losses.py
        function: every_quantile
        scope: for every distribution
        facts: []
        statements:
        - given:
          - I \text{ is an interval},\qquad 0 < τ < 1,\qquad Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert
            g(Y) \right\rvert] < \infty,
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a \le b\qquad \implies g(a) \le g(b),
          - \operatorname{P}(Y < θ) \le τ \le \operatorname{P}(Y \le θ)
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[(\mathbf{1}\{t \ge Y\} - τ) \, (g(t)
            - g(Y))]
    - book: If $g$ is strictly increasing, then nothing else does.
      machine:
      - file: reference_impl/proofs/theorems/quantile_losses.py
        function: nothing_else
        scope: for every distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - I \text{ is an interval},\qquad 0 < τ < 1,\qquad Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert
            g(Y) \right\rvert] < \infty,
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies g(a) < g(b)
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[(\mathbf{1}\{t \ge Y\} - τ) \, (g(t)
            - g(Y))]\qquad \iff \operatorname{P}(Y < θ) \le τ \le \operatorname{P}(Y \le θ)
    - book: Two such losses can rank wrong predictions in opposite orders. Let $g$ be strictly increasing,
        and let $a < c < b$ lie in $I$, where $c$ is a $\tau$-quantile and $a$ and $b$ are not. For $s
        > 0$, let $G(t)$ be $g(t)$ up to $c$, and $g(c) + s\,(g(t) - g(c))$ above it. This scale meets
        the conditions of part 2, and the ratio $$ r = \frac{R(a) - R(c)}{R(b) - R(c)} \label{eq-quantile-risk-ratio}
        $$ is positive. The loss of $G$ prefers $a$ if $s > r$, and prefers $b$ if $s < r$.
      machine:
      - file: reference_impl/proofs/theorems/quantile_losses.py
        function: either_order
        scope: for every distribution
        facts: []
        statements:
        - given:
          - I \text{ is an interval},\qquad 0 < τ < 1,\qquad Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert
            g(Y) \right\rvert] < \infty,
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies g(a) < g(b),
          - c \in I,\qquad s > 0,
          - \forall t \colon G(t) = \left\{\begin{array}{ll} g(c) + s \, (g(t) - g(c)) & \text{if } t
            > c \\ g(t) & \text{else} \end{array}\right\}
          claim:
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies G(a) < G(b),
          - \operatorname{E}[\left\lvert G(Y) \right\rvert] < \infty
        - given:
          - I \text{ is an interval},\qquad 0 < τ < 1,\qquad Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert
            g(Y) \right\rvert] < \infty,
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies g(a) < g(b),
          - c \in I,\qquad s > 0,
          - \forall t \colon G(t) = \left\{\begin{array}{ll} g(c) + s \, (g(t) - g(c)) & \text{if } t
            > c \\ g(t) & \text{else} \end{array}\right\},
          - a < c < b,\qquad \operatorname{P}(Y < c) \le τ \le \operatorname{P}(Y \le c),\qquad a \in
            I,\qquad \text{not } \text{(}\operatorname{P}(Y < a) \le τ \le \operatorname{P}(Y \le a)\text{)},\qquad
            b \in I,\qquad \text{not } \text{(}\operatorname{P}(Y < b) \le τ \le \operatorname{P}(Y \le
            b)\text{)},
          - \forall t \colon R(t) = \operatorname{E}[(\mathbf{1}\{t \ge Y\} - τ) \, (g(t) - g(Y))],
          - r = \frac{R(a) - R(c)}{R(b) - R(c)}
          claim:
          - r > 0,
          - s > r\qquad \implies \operatorname{E}[(\mathbf{1}\{a \ge Y\} - τ) \, (G(a) - G(Y))] < \operatorname{E}[(\mathbf{1}\{b
            \ge Y\} - τ) \, (G(b) - G(Y))],
          - s < r\qquad \implies \operatorname{E}[(\mathbf{1}\{b \ge Y\} - τ) \, (G(b) - G(Y))] < \operatorname{E}[(\mathbf{1}\{a
            \ge Y\} - τ) \, (G(a) - G(Y))]
    also_proved: []
    tests:
    - file: tests/theorems/test_elicitation.py
      name: test_no_prediction_beats_a_quantile_on_any_nondecreasing_scale
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_on_a_strictly_increasing_scale_only_the_quantiles_are_best
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_a_flat_scale_lets_other_predictions_tie
      is_property: false
    - file: tests/theorems/test_elicitation.py
      name: test_stretching_the_scale_decides_between_too_low_and_too_high
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_the_general_solver_finds_the_quantiles_on_another_scale
      is_property: true
    algorithm: []
  thm-residual-variance:
    title: Square risk is residual variance plus squared bias
    setting: Let $\operatorname{E} Y^2$ and $\operatorname{E} f(X)^2$ be finite, and let $Z = Y - f(X)$.
    parts:
    - book: The square risk of $f$ is $$ R(f) = \operatorname{Var} Z + (\operatorname{E} Z)^2. \label{eq-residual-variance}
        $$ So among predictors with $\operatorname{E} Z = 0$, the least risk and the least residual variance
        go together.
      machine:
      - file: reference_impl/proofs/theorems/residual_variance.py
        function: identity
        scope: for every joint distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad \operatorname{E}[{f(X)}^{2}] < \infty
          claim:
          - \operatorname{E}[{(f(X) - Y)}^{2}] = \operatorname{Var}(Y - f(X)) + {\operatorname{E}[Y -
            f(X)]}^{2}
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty,\qquad \operatorname{E}[{f(X)}^{2}] < \infty,\qquad \operatorname{E}[Y
            - f(X)] = 0,\qquad \operatorname{E}[{g(X)}^{2}] < \infty,\qquad \operatorname{E}[Y - g(X)]
            = 0
          claim:
          - \operatorname{E}[{(f(X) - Y)}^{2}] \le \operatorname{E}[{(g(X) - Y)}^{2}]\qquad \iff \operatorname{Var}(Y
            - f(X)) \le \operatorname{Var}(Y - g(X))
    - book: Likewise, for almost every $x$, the square risk given $X = x$ is $$ r\bigl(f(x), x\bigr) =
        \operatorname{Var}(Z \mid X = x) + \bigl(\operatorname{E}[Z \mid X = x]\bigr)^2, \label{eq-conditional-residual}
        $$ and there $\operatorname{E}[Z \mid X = x] = 0$ holds if and only if $f(x)$ is the conditional
        mean $\mu(x)$.
      machine:
      - file: reference_impl/proofs/theorems/residual_variance.py
        function: at_each_input
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \operatorname{E}[{(f(X) - Y)}^{2} \mid X] = \operatorname{Var}(Y - f(X) \mid X) + {\operatorname{E}[Y
            - f(X) \mid X]}^{2}\text{ a.s.}
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \text{(}\operatorname{E}[Y - f(X) \mid X] = 0 \iff f(X) = \operatorname{E}[Y \mid X]\text{)}\text{
            a.s.}
    also_proved: []
    tests:
    - file: tests/theorems/test_conditional_mean.py
      name: test_the_risk_is_the_variance_of_the_residual_plus_its_mean_squared
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_among_unbiased_predictors_the_risk_is_the_residual_variance
      is_property: true
    - file: tests/theorems/test_conditional_mean.py
      name: test_only_the_conditional_mean_leaves_a_residual_of_conditional_mean_zero
      is_property: true
    algorithm: []
  thm-savage:
    title: A smooth loss for the mean is a Bregman loss
    setting: Let predictions and outcomes range over an open interval $I$. Let the loss $\ell(\theta,
      y)$ be differentiable in $\theta$, with $\ell(y, y) = 0$. The *Bregman loss* of a function $\varphi$
      is $\varphi(y) - \varphi(\theta) - \varphi'(\theta)(y - \theta)$.
    parts:
    - book: If the mean minimizes the risk under every distribution on one or two points of $I$, then
        $\ell$ is the Bregman loss of a convex and differentiable function $\varphi$ on $I$.
      machine:
      - file: reference_impl/proofs/theorems/savage.py
        function: only_bregman_losses
        scope: ''
        facts:
        - the intermediate value theorem
        statements:
        - given:
          - I \text{ is an open interval},
          - \forall θ \colon \forall y \colon θ \in I \mathrel{\text{and}} y \in I\qquad \implies \partial^-_{θ}
            ℓ(θ, y) = ℓ'(θ, y) \mathrel{\text{and}} \partial^+_{θ} ℓ(θ, y) = ℓ'(θ, y),
          - \forall t \colon t \in I\qquad \implies ℓ(t, t) = 0,
          - \forall a \colon \forall b \colon \forall λ \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            0 \le λ \le 1\qquad \implies λ \, a + (1 - λ) \, b \in \operatorname{argmin}_{t \in I} (λ
            \, ℓ(t, a) + (1 - λ) \, ℓ(t, b)),
          - p \in I,\qquad q \in I,\qquad p < q,
          - \forall t \colon (q - p) \, φ(t) = (t - q) \, ℓ(t, p) + (p - t) \, ℓ(t, q),
          - \forall t \colon (q - p) \, φ'(t) = ℓ(t, p) - ℓ(t, q)
          claim:
          - \forall θ \colon \forall y \colon θ \in I \mathrel{\text{and}} y \in I\qquad \implies ℓ(θ,
            y) = φ(y) - φ(θ) - φ'(θ) \, (y - θ),
          - φ(a) \text{ is convex in } a \in I,
          - \forall θ \colon θ \in I\qquad \implies \partial^-_{θ} φ(θ) = φ'(θ) \mathrel{\text{and}} \partial^+_{θ}
            φ(θ) = φ'(θ)
    - book: If the mean is also the only minimizer under each of them, then $\varphi$ is strictly convex.
      machine:
      - file: reference_impl/proofs/theorems/savage.py
        function: strictly_convex
        scope: ''
        facts:
        - the intermediate value theorem
        statements:
        - given:
          - I \text{ is an open interval},
          - \forall θ \colon \forall y \colon θ \in I \mathrel{\text{and}} y \in I\qquad \implies \partial^-_{θ}
            ℓ(θ, y) = ℓ'(θ, y) \mathrel{\text{and}} \partial^+_{θ} ℓ(θ, y) = ℓ'(θ, y),
          - \forall t \colon t \in I\qquad \implies ℓ(t, t) = 0,
          - \forall a \colon \forall b \colon \forall λ \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            0 \le λ \le 1\qquad \implies λ \, a + (1 - λ) \, b \in \operatorname{argmin}_{t \in I} (λ
            \, ℓ(t, a) + (1 - λ) \, ℓ(t, b)),
          - p \in I,\qquad q \in I,\qquad p < q,
          - \forall t \colon (q - p) \, φ(t) = (t - q) \, ℓ(t, p) + (p - t) \, ℓ(t, q),
          - \forall t \colon (q - p) \, φ'(t) = ℓ(t, p) - ℓ(t, q),
          - \forall a \colon \forall b \colon \forall λ \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            0 \le λ \le 1\qquad \implies \text{(}\forall t \colon t \in I \mathrel{\text{and}} t \ne λ
            \, a + (1 - λ) \, b\qquad \implies λ \, ℓ(λ \, a + (1 - λ) \, b, a) + (1 - λ) \, ℓ(λ \, a
            + (1 - λ) \, b, b) < λ \, ℓ(t, a) + (1 - λ) \, ℓ(t, b)\text{)}
          claim:
          - φ(a) \text{ is strictly convex in } a \in I
    - book: Conversely, let $\ell$ be the Bregman loss of a convex and differentiable $\varphi$. Then
        $\operatorname{E} Y$ minimizes the risk whenever $Y$ lies in $I$, with $\operatorname{E} \lvert
        Y \rvert$ and $\operatorname{E} \lvert \varphi(Y) \rvert$ finite.
      machine:
      - file: reference_impl/proofs/theorems/savage.py
        function: every_bregman_loss
        scope: for every distribution
        facts: []
        statements:
        - given:
          - I \text{ is an open interval},\qquad φ(a) \text{ is convex in } a \in I,
          - \forall θ \colon θ \in I\qquad \implies \partial^-_{θ} φ(θ) = φ'(θ) \mathrel{\text{and}} \partial^+_{θ}
            φ(θ) = φ'(θ),
          - Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            φ(Y) \right\rvert] < \infty
          claim:
          - \operatorname{E}[Y] \in \operatorname{argmin}_{t \in I} \operatorname{E}[φ(Y) - φ(t) - φ'(t)
            \, (Y - t)]
    also_proved: []
    tests:
    - file: tests/theorems/test_elicitation.py
      name: test_a_smooth_loss_is_consistent_for_the_mean_only_if_it_is_bregman
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_phi_is_convex_if_the_mean_is_best_and_strictly_if_it_alone_is
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_the_proof_recovers_a_strictly_convex_phi_from_each_shipped_loss
      is_property: false
    - file: tests/theorems/test_elicitation.py
      name: test_no_prediction_beats_the_mean_even_if_phi_is_flat_in_places
      is_property: true
    - file: tests/theorems/test_elicitation.py
      name: test_the_cube_of_the_error_misses_the_mean
      is_property: false
    algorithm: []
  thm-transformed:
    title: A nonlinear change of scale can move the mean, and keeps the median
    setting: Let $g$ be continuous and strictly increasing on an interval $I$. Let $y_1, \dots, y_n$ lie
      in $I$, and let the prediction $\theta$ range over $I$. The same holds for data with weights $w_i
      \ge 0$ of positive sum, with the weighted mean of the $g(y_i)$ and the weighted medians.
    parts:
    - book: Under the loss $(g(\theta) - g(y))^2$, the only minimizer of the risk is $$ \theta = g^{-1}\Bigl(
        \frac1n \sum_i g(y_i) \Bigr). \label{eq-transformed-mean} $$
      machine:
      - file: reference_impl/proofs/theorems/transformed.py
        function: square_loss
        scope: for every sample
        facts:
        - the intermediate value theorem
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies g(a) < g(b),
          - g(t) \text{ is continuous in } t \in I,\qquad y_{i} \in I\text{ at each point}
          claim:
          - \exists c \colon c \in I \mathrel{\text{and}} g(c) = \operatorname{avg}_{w}[g(y_{i})],
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{avg}_{w}[{(g(t) - g(y_{i}))}^{2}]\qquad
            \iff θ \in I \mathrel{\text{and}} g(θ) = \operatorname{avg}_{w}[g(y_{i})]
    - book: Under the loss $|g(\theta) - g(y)|$, the minimizers are exactly the medians of $y_1, \dots,
        y_n$.
      machine:
      - file: reference_impl/proofs/theorems/transformed.py
        function: absolute_loss
        scope: for every sample
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad I \text{ is an interval},
          - \forall a \colon \forall b \colon a \in I \mathrel{\text{and}} b \in I \mathrel{\text{and}}
            a < b\qquad \implies g(a) < g(b),
          - g(t) \text{ is continuous in } t \in I,\qquad y_{i} \in I\text{ at each point}
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{avg}_{w}[\left\lvert g(t) - g(y_{i}) \right\rvert]\qquad
            \iff \operatorname{share}_{w}(y_{i} < θ) \le \tfrac{1}{2} \mathrel{\text{and}} \operatorname{share}_{w}(y_{i}
            > θ) \le \tfrac{1}{2}
    also_proved: []
    tests:
    - file: tests/theorems/test_transformed.py
      name: test_the_square_form_asks_for_the_inverse_of_the_mean_of_g
      is_property: true
    - file: tests/theorems/test_transformed.py
      name: test_the_absolute_form_still_asks_for_the_medians
      is_property: true
    - file: tests/theorems/test_transformed.py
      name: test_a_model_fitted_to_logs_predicts_the_geometric_mean_which_is_too_low
      is_property: true
    - file: tests/theorems/test_transformed.py
      name: test_worked_geometric_mean
      is_property: false
    algorithm: []
  thm-true-bregman:
    title: Every Bregman loss asks for the conditional mean
    setting: Let $\varphi$ be a strictly convex real function on an interval $I$, differentiable in the
      interior of $I$, over which the predictions range. Let $\ell(c, y) = \varphi(y) - \varphi(c) - \varphi'(c)(y
      - c)$ be its Bregman loss, and $R(c) = \operatorname{E} \ell(c, Y)$. Let $Y$ lie in $I$, with $\operatorname{E}
      \lvert Y \rvert$ and $\operatorname{E} \lvert \varphi(Y) \rvert$ finite, and write $\mu(x) = \operatorname{E}[Y
      \mid X = x]$.
    parts:
    - book: If $\operatorname{E} Y$ lies in the interior of $I$, then $$ R(c) = R(\operatorname{E} Y)
        + \ell(c, \operatorname{E} Y), \label{eq-true-bregman-risk} $$ and $\operatorname{E} Y$ is the
        only best constant.
      machine:
      - file: reference_impl/proofs/theorems/bregman.py
        function: best_constant
        scope: for every distribution
        facts: []
        statements:
        - given:
          - I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            φ(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y] \in J,\qquad θ \in J
          claim:
          - \operatorname{E}[φ(Y) - φ(θ) - φ'(θ) \, (Y - θ)] = \operatorname{E}[φ(Y) - φ(\operatorname{E}[Y])
            - φ'(\operatorname{E}[Y]) \, (Y - \operatorname{E}[Y])] + φ(\operatorname{E}[Y]) - (φ(θ) +
            φ'(θ) \, (\operatorname{E}[Y] - θ))
        - given:
          - I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            φ(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y] \in J
          claim:
          - θ \in \operatorname{argmin}_{t \in J} \operatorname{E}[φ(Y) - φ(t) - φ'(t) \, (Y - t)]\qquad
            \iff θ = \operatorname{E}[Y]
    - book: If $\mu(x)$ lies in the interior of $I$ for almost every $x$, then a measurable $f$ is a best
        predictor if and only if $f(x) = \mu(x)$ for almost every $x$.
      machine:
      - file: reference_impl/proofs/theorems/bregman.py
        function: best_predictor
        scope: for every joint distribution
        facts:
        - conditional laws
        statements:
        - given:
          - I \text{ is an interval},
          - \forall t \colon t \in J\qquad \iff t \in \operatorname{int} I,
          - φ(a) \text{ is strictly convex in } a \in I,
          - \forall t \colon t \in J\qquad \implies \partial^-_{t} φ(t) = φ'(t) \mathrel{\text{and}} \partial^+_{t}
            φ(t) = φ'(t),
          - Y \in I\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            φ(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y \mid X] \in J\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) \in J\text{ a.s.}} \operatorname{E}[φ(Y) - φ(g(X))
            - φ'(g(X)) \, (Y - g(X))]\qquad \iff f(X) = \operatorname{E}[Y \mid X]\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) \in J\text{ a.s.}} \operatorname{E}[φ(Y)
            - φ(g(X)) - φ'(g(X)) \, (Y - g(X))]
    - book: So the Poisson and Gamma losses ask for the mean and the conditional mean, provided that these
        are positive. Besides $\operatorname{E} Y < \infty$, the first needs $\operatorname{E} \lvert
        Y \log Y \rvert < \infty$, and the second $\operatorname{E} \lvert \log Y \rvert < \infty$.
      machine:
      - file: reference_impl/proofs/theorems/bregman_instances.py
        function: counts_and_amounts
        scope: for every distribution
        facts:
        - conditional laws
        - the tangents of log and exp
        statements:
        - given:
          - Y \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            Y \, \operatorname{log}(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y] > 0
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[t - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll}
            \frac{Y}{t} & \text{if } Y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]\qquad
            \iff θ = \operatorname{E}[Y]
          name: Poisson loss
        - given:
          - Y \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            Y \, \operatorname{log}(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y \mid X] > 0\text{
            a.s.}
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[g(X) - Y
            + Y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{Y}{g(X)} & \text{if } Y > 0
            \\ 1 & \text{else} \end{array}\right\}\right)\right]\qquad \iff f(X) = \operatorname{E}[Y
            \mid X]\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[g(X)
            - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll} \frac{Y}{g(X)} & \text{if } Y
            > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]
          name: Poisson loss, given X
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            \operatorname{log}(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y] > 0
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{Y}{t} - 1 - \operatorname{log}\left(\frac{Y}{t}\right)\right]\qquad
            \iff θ = \operatorname{E}[Y]
          name: Gamma loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            \operatorname{log}(Y) \right\rvert] < \infty,\qquad \operatorname{E}[Y \mid X] > 0\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{Y}{g(X)}
            - 1 - \operatorname{log}\left(\frac{Y}{g(X)}\right)\right]\qquad \iff f(X) = \operatorname{E}[Y
            \mid X]\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{Y}{g(X)}
            - 1 - \operatorname{log}\left(\frac{Y}{g(X)}\right)\right]
          name: Gamma loss, given X
    - book: For $Y$ in $\{0, 1\}$, the log loss asks for $\operatorname{P}(Y = 1)$ and for $\operatorname{P}(Y
        = 1 \mid X = x)$, provided that these lie strictly between 0 and 1.
      machine:
      - file: reference_impl/proofs/theorems/bregman_instances.py
        function: probabilities
        scope: for every distribution
        facts:
        - conditional laws
        - the tangents of log and exp
        statements:
        - given:
          - \text{(}Y = 0 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1) < 1
          claim:
          - θ \in \operatorname{argmin}_{0 < t < 1} \operatorname{E}\left[-\left\{\begin{array}{ll} \operatorname{log}(t)
            & \text{if } Y = 1 \\ \operatorname{log}(1 - t) & \text{else} \end{array}\right\}\right]\qquad
            \iff θ = \operatorname{P}(Y = 1)
        - given:
          - \text{(}Y = 0 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < \operatorname{P}(Y
            = 1 \mid X) < 1\text{ a.s.}
          claim:
          - f \in \operatorname{argmin}_{g \colon 0 < g(X) < 1\text{ a.s.}} \operatorname{E}\left[-\left\{\begin{array}{ll}
            \operatorname{log}(g(X)) & \text{if } Y = 1 \\ \operatorname{log}(1 - g(X)) & \text{else}
            \end{array}\right\}\right]\qquad \iff f(X) = \operatorname{P}(Y = 1 \mid X)\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon 0 < g(X) < 1\text{ a.s.}} \operatorname{E}\left[-\left\{\begin{array}{ll}
            \operatorname{log}(g(X)) & \text{if } Y = 1 \\ \operatorname{log}(1 - g(X)) & \text{else}
            \end{array}\right\}\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_bregman.py
      name: test_the_mean_is_the_only_minimizer_if_it_lies_inside
      is_property: true
    - file: tests/theorems/test_bregman.py
      name: test_the_conditional_mean_is_the_only_best_predictor
      is_property: true
    algorithm: []
  thm-true-existence:
    title: The other four losses have a best prediction
    setting: Let $\ell$ be the expectile loss with $0 < \tau < 1$, or the Huber, percentage or fractional
      loss. Let $Y$ lie in its domain and meet [its moment condition][thm-true-slopes].
    parts:
    - book: A best constant exists. Under the expectile and fractional losses there is only one.
      machine:
      - file: reference_impl/proofs/theorems/existence.py
        function: best_constants
        scope: for every distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } t \ge Y \\ τ & \text{else} \end{array}\right\} \, {(t - Y)}^{2}\right]
          name: Expectile loss
        - given:
          - δ > 0,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\min(\left\lvert t
            - Y \right\rvert, δ) \, \left(\left\lvert t - Y \right\rvert - \frac{\min(\left\lvert t -
            Y \right\rvert, δ)}{2}\right)\right]
          name: Huber loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right]
            < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert
            t - Y \right\rvert}{\left\lvert Y \right\rvert}\right]
          name: Percentage loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}\left[\left\lvert
            \frac{1}{Y} \right\rvert\right] < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert
            t - Y \right\rvert}{\min(t, Y)}\right]
          name: Fractional loss
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \exists! \, θ \colon θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } t \ge Y \\ τ & \text{else} \end{array}\right\} \, {(t - Y)}^{2}\right]
          name: 'Expectile loss: uniqueness'
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}\left[\left\lvert
            \frac{1}{Y} \right\rvert\right] < \infty
          claim:
          - \exists! \, θ \colon θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert
            t - Y \right\rvert}{\min(t, Y)}\right]
          name: 'Fractional loss: uniqueness'
    - book: For any input $X$, a best predictor exists. A measurable $f$ is one if and only if, for almost
        every $x$, $f(x)$ lies in the domain and $$ \operatorname{E}\bigl[\ell'_-(f(x), Y) \mid X = x\bigr]
        \le 0 \le \operatorname{E}\bigl[\ell'_+(f(x), Y) \mid X = x\bigr]. \label{eq-conditional-optimality}
        $$ Under the expectile and fractional losses, any two best predictors agree at almost every $x$.
      machine:
      - file: reference_impl/proofs/theorems/existence.py
        function: best_predictors_exist
        scope: for every joint distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        - conditional laws
        - measurable choice
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
            } g(X) \ge Y \\ τ & \text{else} \end{array}\right\} \, {(g(X) - Y)}^{2}\right]\qquad \iff
            \operatorname{E}\left[\left\{\begin{array}{ll} 2 \, (1 - τ) & \text{if } f(X) \ge Y \\ 2 \,
            τ & \text{else} \end{array}\right\} \, (f(X) - Y) \mid X\right] \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll}
            2 \, (1 - τ) & \text{if } f(X) \ge Y \\ 2 \, τ & \text{else} \end{array}\right\} \, (f(X)
            - Y) \mid X\right]\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } g(X) \ge Y \\ τ & \text{else} \end{array}\right\} \, {(g(X) - Y)}^{2}\right]
          name: Expectile loss
        - given:
          - δ > 0,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - f \in \operatorname{argmin}_{g} \operatorname{E}\left[\min(\left\lvert g(X) - Y \right\rvert,
            δ) \, \left(\left\lvert g(X) - Y \right\rvert - \frac{\min(\left\lvert g(X) - Y \right\rvert,
            δ)}{2}\right)\right]\qquad \iff \operatorname{E}[\min(\max(f(X) - Y, -δ), δ) \mid X] \le 0
            \le \operatorname{E}[\min(\max(f(X) - Y, -δ), δ) \mid X]\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g} \operatorname{E}\left[\min(\left\lvert g(X)
            - Y \right\rvert, δ) \, \left(\left\lvert g(X) - Y \right\rvert - \frac{\min(\left\lvert g(X)
            - Y \right\rvert, δ)}{2}\right)\right]
          name: Huber loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right]
            < \infty
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert
            g(X) - Y \right\rvert}{\left\lvert Y \right\rvert}\right]\qquad \iff \text{(}f(X) > 0 \mathrel{\text{and}}
            \operatorname{E}\left[\frac{\left\{\begin{array}{ll} 1 & \text{if } Y < f(X) \\ -1 & \text{else}
            \end{array}\right\}}{\left\lvert Y \right\rvert} \mid X\right] \le 0 \le \operatorname{E}\left[\frac{\left\{\begin{array}{ll}
            1 & \text{if } f(X) \ge Y \\ -1 & \text{else} \end{array}\right\}}{\left\lvert Y \right\rvert}
            \mid X\right]\text{)}\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert
            g(X) - Y \right\rvert}{\left\lvert Y \right\rvert}\right]
          name: Percentage loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}\left[\left\lvert
            \frac{1}{Y} \right\rvert\right] < \infty
          claim:
          - f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert
            g(X) - Y \right\rvert}{\min(g(X), Y)}\right]\qquad \iff \text{(}f(X) > 0 \mathrel{\text{and}}
            \operatorname{E}\left[\left\{\begin{array}{ll} \frac{1}{Y} & \text{if } Y < f(X) \\ \frac{\frac{-Y}{f(X)}}{f(X)}
            & \text{else} \end{array}\right\} \mid X\right] \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll}
            \frac{1}{Y} & \text{if } f(X) \ge Y \\ \frac{\frac{-Y}{f(X)}}{f(X)} & \text{else} \end{array}\right\}
            \mid X\right]\text{)}\text{ a.s.},
          - \exists f \colon f \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert
            g(X) - Y \right\rvert}{\min(g(X), Y)}\right]
          name: Fractional loss
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[{Y}^{2}] < \infty,\qquad f \in \operatorname{argmin}_{g}
            \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } g(X) \ge Y \\ τ & \text{else}
            \end{array}\right\} \, {(g(X) - Y)}^{2}\right],\qquad f^* \in \operatorname{argmin}_{g} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } g(X) \ge Y \\ τ & \text{else} \end{array}\right\} \, {(g(X) - Y)}^{2}\right]
          claim:
          - f(X) = f^*(X)\text{ a.s.}
          name: 'Expectile loss: uniqueness'
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}\left[\left\lvert
            \frac{1}{Y} \right\rvert\right] < \infty,\qquad f \in \operatorname{argmin}_{g \colon g(X)
            > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert g(X) - Y \right\rvert}{\min(g(X),
            Y)}\right],\qquad f^* \in \operatorname{argmin}_{g \colon g(X) > 0\text{ a.s.}} \operatorname{E}\left[\frac{\left\lvert
            g(X) - Y \right\rvert}{\min(g(X), Y)}\right]
          claim:
          - f(X) = f^*(X)\text{ a.s.}
          name: 'Fractional loss: uniqueness'
    also_proved: []
    tests:
    - file: tests/theorems/test_existence.py
      name: test_a_best_constant_exists
      is_property: true
    - file: tests/theorems/test_existence.py
      name: test_a_predictor_is_best_iff_zero_lies_between_its_conditional_slopes
      is_property: true
    algorithm: []
  thm-true-mean:
    title: The expected value minimizes the true square risk
    setting: Let $Y$ be a random variable with $\operatorname{E} Y^2 < \infty$.
    parts:
    - book: For every real $c$, $$ \operatorname{E} \bigl[(Y - c)^2\bigr] = \operatorname{Var} Y + (\operatorname{E}
        Y - c)^2. \label{eq-true-mean-risk} $$
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: decomposition
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \operatorname{E}[{(θ - Y)}^{2}] = \operatorname{Var}(Y) + {(θ - \operatorname{E}[Y])}^{2}
    - book: So $\operatorname{E} Y$ is the only best constant under the square loss, and its risk is $\operatorname{Var}
        Y$.
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: only_the_mean
        scope: for every distribution
        facts: []
        statements:
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[{(t - Y)}^{2}]\qquad \iff θ = \operatorname{E}[Y]
        - given:
          - \operatorname{E}[{Y}^{2}] < \infty
          claim:
          - \operatorname{E}[{(\operatorname{E}[Y] - Y)}^{2}] = \operatorname{Var}(Y)
    also_proved: []
    tests:
    - file: tests/theorems/test_mistakes.py
      name: test_a_finite_mean_does_not_make_the_square_risk_finite
      is_property: false
    - file: tests/theorems/test_mistakes.py
      name: test_the_square_loss_asks_for_the_mean_without_gaussian_noise
      is_property: false
    - file: tests/theorems/test_true_risk.py
      name: test_the_square_risk_is_the_variance_plus_the_squared_bias
      is_property: true
    algorithm: []
  thm-true-median:
    title: A median minimizes the true absolute risk
    setting: Let $\operatorname{E} \lvert Y \rvert < \infty$.
    parts:
    - book: A number $c$ is a best constant under the absolute loss if and only if $$ \operatorname{P}(Y
        < c) \le \tfrac12 \le \operatorname{P}(Y \le c). \label{eq-true-median-condition} $$
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: medians
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[\left\lvert t - Y \right\rvert]\qquad \iff
            \operatorname{P}(Y < θ) \le \tfrac{1}{2} \le \operatorname{P}(Y \le θ)
    - book: A best constant exists.
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: a_median_exists
        scope: for every distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t} \operatorname{E}[\left\lvert t - Y \right\rvert]
    also_proved: []
    tests:
    - file: tests/theorems/test_mistakes.py
      name: test_a_median_does_not_make_the_absolute_risk_finite
      is_property: false
    - file: tests/theorems/test_true_risk.py
      name: test_c_is_a_best_constant_iff_it_is_a_median
      is_property: true
    algorithm: []
  thm-true-quantile:
    title: A quantile minimizes the true pinball risk
    setting: Let $\operatorname{E} \lvert Y \rvert < \infty$ and $0 < \tau < 1$.
    parts:
    - book: A number $c$ is a best constant under the pinball loss at level $\tau$ if and only if $$ \operatorname{P}(Y
        < c) \le \tau \le \operatorname{P}(Y \le c). \label{eq-true-quantile-condition} $$
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: quantiles
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
            } t \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - Y \right\rvert\right]\qquad
            \iff \operatorname{P}(Y < θ) \le τ \le \operatorname{P}(Y \le θ)
    - book: A best constant exists.
      machine:
      - file: reference_impl/proofs/theorems/true_risk.py
        function: a_quantile_exists
        scope: for every distribution
        facts:
        - the intermediate value theorem
        - continuity of measure
        statements:
        - given:
          - 0 < τ < 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - \exists θ \colon θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll}
            1 - τ & \text{if } t \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - Y \right\rvert\right]
    also_proved: []
    tests:
    - file: tests/theorems/test_true_risk.py
      name: test_c_is_a_best_constant_iff_it_is_a_tau_quantile
      is_property: true
    - file: tests/theorems/test_true_risk.py
      name: test_the_risk_changes_by_the_integral_of_f_minus_tau
      is_property: true
    - file: tests/theorems/test_true_risk.py
      name: test_subtracting_the_loss_at_zero_leaves_a_bound_that_needs_no_moment
      is_property: true
    algorithm: []
  thm-true-slopes:
    title: A constant is best when zero lies between the expected derivatives
    setting: Let $I$ be an open interval of predictions. Suppose that $\ell(c, y)$ and its derivatives
      are measurable, that it is convex in $c$ on $I$ for every value $y$ of $Y$, and that $\ell(c, Y)$
      has a finite expectation $R(c)$ for every $c$ in $I$. | Loss | Domain | Moment condition | | ---
      | --- | --- | | Square; expectile with $0 < \tau < 1$ | all $c$ and $Y$ | $\operatorname{E} Y^2
      < \infty$ | | Absolute; pinball with $0 < \tau < 1$; Huber | all $c$ and $Y$ | $\operatorname{E}
      \lvert Y \rvert < \infty$ | | Percentage | $c > 0$, $Y > 0$ | $\operatorname{E}[1/Y] < \infty$ |
      | Fractional | $c > 0$, $Y > 0$ | $\operatorname{E} Y < \infty$ and $\operatorname{E}[1/Y] < \infty$
      |
    parts:
    - book: $R$ is convex, and its left and right derivatives are the finite numbers $$ R'_-(c) = \operatorname{E}
        \ell'_-(c, Y), \qquad R'_+(c) = \operatorname{E} \ell'_+(c, Y). \label{eq-true-slopes} $$
      machine:
      - file: reference_impl/proofs/theorems/true_slopes.py
        function: expected_slopes
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - I \text{ is an open interval},\qquad ℓ(a, Y) \text{ is convex in } a \in I\text{ a.s.},
          - \forall t \colon t \in I\qquad \implies \operatorname{E}[\left\lvert ℓ(t, Y) \right\rvert]
            < \infty
          claim:
          - \operatorname{E}[ℓ(a, Y)] \text{ is convex in } a \in I
        - given:
          - I \text{ is an open interval},\qquad ℓ(a, Y) \text{ is convex in } a \in I\text{ a.s.},
          - \forall t \colon t \in I\qquad \implies \operatorname{E}[\left\lvert ℓ(t, Y) \right\rvert]
            < \infty,
          - θ \in I,\qquad \text{(}\partial^-_{θ} ℓ(θ, Y) = ℓ'_-(θ, Y) \mathrel{\text{and}} \partial^+_{θ}
            ℓ(θ, Y) = ℓ'_+(θ, Y)\text{)}\text{ a.s.}
          claim:
          - \operatorname{E}[\left\lvert ℓ'_-(θ, Y) \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
            ℓ'_+(θ, Y) \right\rvert] < \infty,\qquad \partial^-_{θ} \operatorname{E}[ℓ(θ, Y)] = \operatorname{E}[ℓ'_-(θ,
            Y)],\qquad \partial^+_{θ} \operatorname{E}[ℓ(θ, Y)] = \operatorname{E}[ℓ'_+(θ, Y)]
    - book: A constant $c$ minimizes $R$ on $I$ if and only if $$ \operatorname{E} \ell'_-(c, Y) \le 0
        \le \operatorname{E} \ell'_+(c, Y). \label{eq-true-optimality} $$
      machine:
      - file: reference_impl/proofs/theorems/true_slopes.py
        function: optimality
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - I \text{ is an open interval},\qquad ℓ(a, Y) \text{ is convex in } a \in I\text{ a.s.},
          - \forall t \colon t \in I\qquad \implies \operatorname{E}[\left\lvert ℓ(t, Y) \right\rvert]
            < \infty,
          - θ \in I,\qquad \text{(}\partial^-_{θ} ℓ(θ, Y) = ℓ'_-(θ, Y) \mathrel{\text{and}} \partial^+_{θ}
            ℓ(θ, Y) = ℓ'_+(θ, Y)\text{)}\text{ a.s.}
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[ℓ(t, Y)]\qquad \iff \operatorname{E}[ℓ'_-(θ,
            Y)] \le 0 \le \operatorname{E}[ℓ'_+(θ, Y)]
    - book: For each loss below, the risk is finite at every $c$ if its moment condition holds, and infinite
        at every $c$ if that fails.
      machine:
      - file: reference_impl/proofs/theorems/true_slopes.py
        function: finite_risks
        scope: for every distribution
        facts:
        - the tangents of log and exp
        statements:
        - given: []
          claim:
          - \operatorname{E}[{(θ - Y)}^{2}] < \infty\qquad \iff \operatorname{E}[{Y}^{2}] < \infty
          name: Square loss
        - given: []
          claim:
          - \operatorname{E}[\left\lvert θ - Y \right\rvert] < \infty\qquad \iff \operatorname{E}[\left\lvert
            Y \right\rvert] < \infty
          name: Absolute loss
        - given:
          - 0 \le τ \le 1,\qquad 0 < τ < 1
          claim:
          - \operatorname{E}\left[\left\lvert \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge Y \\ τ
            & \text{else} \end{array}\right\} \, \left\lvert θ - Y \right\rvert \right\rvert\right] <
            \infty\qquad \iff \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          name: Tilted loss
        - given:
          - Y > 0\text{ a.s.},\qquad θ > 0
          claim:
          - \operatorname{E}\left[\left\lvert \frac{\left\lvert θ - Y \right\rvert}{\min(θ, Y)} \right\rvert\right]
            < \infty\qquad \iff \operatorname{E}[\left\lvert Y \right\rvert] < \infty \mathrel{\text{and}}
            \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right] < \infty
          name: Fractional loss
        - given:
          - Y > 0\text{ a.s.},\qquad θ > 0
          claim:
          - \operatorname{E}\left[\left\lvert \frac{\left\lvert θ - Y \right\rvert}{\left\lvert Y \right\rvert}
            \right\rvert\right] < \infty\qquad \iff \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right]
            < \infty
          name: Percentage loss
        - given:
          - 0 < τ < 1
          claim:
          - \operatorname{E}\left[\left\lvert \left\{\begin{array}{ll} 1 - τ & \text{if } θ \ge Y \\ τ
            & \text{else} \end{array}\right\} \, {(θ - Y)}^{2} \right\rvert\right] < \infty\qquad \iff
            \operatorname{E}[{Y}^{2}] < \infty
          name: Expectile loss
        - given:
          - δ > 0
          claim:
          - \operatorname{E}\left[\left\lvert \min(\left\lvert θ - Y \right\rvert, δ) \, \left(\left\lvert
            θ - Y \right\rvert - \frac{\min(\left\lvert θ - Y \right\rvert, δ)}{2}\right) \right\rvert\right]
            < \infty\qquad \iff \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          name: Huber loss
        - given:
          - Y \ge 0\text{ a.s.},\qquad θ > 0
          claim:
          - \operatorname{E}\left[\left\lvert θ - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll}
            \frac{Y}{θ} & \text{if } Y > 0 \\ 1 & \text{else} \end{array}\right\}\right) \right\rvert\right]
            < \infty\qquad \iff \operatorname{E}[\left\lvert Y \right\rvert] < \infty \mathrel{\text{and}}
            \operatorname{E}[\left\lvert Y \, \operatorname{log}(Y) \right\rvert] < \infty
          name: Poisson loss
        - given:
          - \text{(}Y = 0 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.},\qquad 0 < θ < 1
          claim:
          - \operatorname{E}\left[\left\lvert -\left\{\begin{array}{ll} \operatorname{log}(θ) & \text{if
            } Y = 1 \\ \operatorname{log}(1 - θ) & \text{else} \end{array}\right\} \right\rvert\right]
            < \infty
          name: Log loss
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
          claim:
          - \operatorname{E}[\left\lvert \max(0, 1 - Y \, θ) \right\rvert] < \infty
          name: Hinge loss
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
          claim:
          - \operatorname{E}[\left\lvert \operatorname{log}(1 + \operatorname{exp}((-Y) \, θ)) \right\rvert]
            < \infty
          name: Logistic loss
        - given:
          - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
          claim:
          - \operatorname{E}[\left\lvert \operatorname{exp}((-Y) \, θ) \right\rvert] < \infty
          name: Exponential loss
    also_proved:
    - file: reference_impl/proofs/theorems/true_slopes.py
      function: shipped_code
      scope: for every distribution
      facts:
      - continuity of measure
      - the tangents of log and exp
      statements:
      - given:
        - \operatorname{E}[{Y}^{2}] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}[{(t - Y)}^{2}]\qquad \iff \operatorname{E}[2
          \, (θ - Y)] \le 0 \le \operatorname{E}[2 \, (θ - Y)]
        name: Square loss
      - given:
        - \operatorname{E}[\left\lvert Y \right\rvert] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}[\left\lvert t - Y \right\rvert]\qquad \iff
          \operatorname{E}\left[\left\{\begin{array}{ll} 1 & \text{if } Y < θ \\ -1 & \text{else} \end{array}\right\}\right]
          \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll} 1 & \text{if } θ \ge Y \\ -1 & \text{else}
          \end{array}\right\}\right]
        name: Absolute loss
      - given:
        - 0 \le τ \le 1,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
          } t \ge Y \\ τ & \text{else} \end{array}\right\} \, \left\lvert t - Y \right\rvert\right]\qquad
          \iff \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if } Y < θ \\ -τ & \text{else}
          \end{array}\right\}\right] \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ &
          \text{if } θ \ge Y \\ -τ & \text{else} \end{array}\right\}\right]
        name: Tilted loss
      - given:
        - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}\left[\left\lvert
          \frac{1}{Y} \right\rvert\right] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert t - Y \right\rvert}{\min(t,
          Y)}\right]\qquad \iff θ > 0 \mathrel{\text{and}} \operatorname{E}\left[\left\{\begin{array}{ll}
          \frac{1}{Y} & \text{if } Y < θ \\ \frac{\frac{-Y}{θ}}{θ} & \text{else} \end{array}\right\}\right]
          \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll} \frac{1}{Y} & \text{if } θ \ge Y \\
          \frac{\frac{-Y}{θ}}{θ} & \text{else} \end{array}\right\}\right]
        name: Fractional loss
      - given:
        - Y > 0\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right] <
          \infty
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert t - Y \right\rvert}{\left\lvert
          Y \right\rvert}\right]\qquad \iff θ > 0 \mathrel{\text{and}} \operatorname{E}\left[\frac{\left\{\begin{array}{ll}
          1 & \text{if } Y < θ \\ -1 & \text{else} \end{array}\right\}}{\left\lvert Y \right\rvert}\right]
          \le 0 \le \operatorname{E}\left[\frac{\left\{\begin{array}{ll} 1 & \text{if } θ \ge Y \\ -1
          & \text{else} \end{array}\right\}}{\left\lvert Y \right\rvert}\right]
        name: Percentage loss
      - given:
        - 0 < τ < 1,\qquad \operatorname{E}[{Y}^{2}] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\left\{\begin{array}{ll} 1 - τ & \text{if
          } t \ge Y \\ τ & \text{else} \end{array}\right\} \, {(t - Y)}^{2}\right]\qquad \iff \operatorname{E}\left[\left\{\begin{array}{ll}
          2 \, (1 - τ) & \text{if } θ \ge Y \\ 2 \, τ & \text{else} \end{array}\right\} \, (θ - Y)\right]
          \le 0 \le \operatorname{E}\left[\left\{\begin{array}{ll} 2 \, (1 - τ) & \text{if } θ \ge Y \\
          2 \, τ & \text{else} \end{array}\right\} \, (θ - Y)\right]
        name: Expectile loss
      - given:
        - δ > 0,\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}\left[\min(\left\lvert t - Y \right\rvert, δ)
          \, \left(\left\lvert t - Y \right\rvert - \frac{\min(\left\lvert t - Y \right\rvert, δ)}{2}\right)\right]\qquad
          \iff \operatorname{E}[\min(\max(θ - Y, -δ), δ)] \le 0 \le \operatorname{E}[\min(\max(θ - Y,
          -δ), δ)]
        name: Huber loss
      - given:
        - Y \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty,\qquad \operatorname{E}[\left\lvert
          Y \, \operatorname{log}(Y) \right\rvert] < \infty
        claim:
        - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[t - Y + Y \, \operatorname{log}\left(\left\{\begin{array}{ll}
          \frac{Y}{t} & \text{if } Y > 0 \\ 1 & \text{else} \end{array}\right\}\right)\right]\qquad \iff
          θ > 0 \mathrel{\text{and}} \operatorname{E}\left[\frac{θ - Y}{θ}\right] \le 0 \le \operatorname{E}\left[\frac{θ
          - Y}{θ}\right]
        name: Poisson loss
      - given:
        - \text{(}Y = 0 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - θ \in \operatorname{argmin}_{0 < t < 1} \operatorname{E}\left[-\left\{\begin{array}{ll} \operatorname{log}(t)
          & \text{if } Y = 1 \\ \operatorname{log}(1 - t) & \text{else} \end{array}\right\}\right]\qquad
          \iff 0 < θ < 1 \mathrel{\text{and}} \operatorname{E}\left[\frac{\frac{θ - Y}{θ}}{1 - θ}\right]
          \le 0 \le \operatorname{E}\left[\frac{\frac{θ - Y}{θ}}{1 - θ}\right]
        name: Log loss
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}[\max(0, 1 - Y \, t)]\qquad \iff \operatorname{E}\left[\frac{\left\{\begin{array}{ll}
          1 & \text{if } Y < θ \\ -1 & \text{else} \end{array}\right\} - Y}{2}\right] \le 0 \le \operatorname{E}\left[\frac{\left\{\begin{array}{ll}
          1 & \text{if } θ \ge Y \\ -1 & \text{else} \end{array}\right\} - Y}{2}\right]
        name: Hinge loss
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}[\operatorname{log}(1 + \operatorname{exp}((-Y)
          \, t))]\qquad \iff \operatorname{E}[(-Y) \, \operatorname{exp}(-\operatorname{log}(1 + \operatorname{exp}(Y
          \, θ)))] \le 0 \le \operatorname{E}[(-Y) \, \operatorname{exp}(-\operatorname{log}(1 + \operatorname{exp}(Y
          \, θ)))]
        name: Logistic loss
      - given:
        - \text{(}Y = -1 \mathrel{\text{or}} Y = 1\text{)}\text{ a.s.}
        claim:
        - θ \in \operatorname{argmin}_{t} \operatorname{E}[\operatorname{exp}((-Y) \, t)]\qquad \iff \operatorname{E}[(-Y)
          \, \operatorname{exp}((-Y) \, θ)] \le 0 \le \operatorname{E}[(-Y) \, \operatorname{exp}((-Y)
          \, θ)]
        name: Exponential loss
    tests:
    - file: tests/theorems/test_distributions.py
      name: test_c_is_a_best_constant_iff_zero_lies_between_the_expected_slopes
      is_property: true
    - file: tests/theorems/test_distributions.py
      name: test_bounds_that_tie_each_risk_to_a_moment_of_y
      is_property: true
    - file: tests/theorems/test_distributions.py
      name: test_bounds_that_tie_the_relative_risks_to_the_mean_of_one_over_y
      is_property: true
    - file: tests/theorems/test_distributions.py
      name: test_the_poisson_loss_grows_at_least_half_as_fast_as_y
      is_property: true
    - file: tests/distributions/test_true_slopes.py
      name: test_the_slope_of_the_risk_is_the_expected_slope
      is_property: false
    - file: tests/distributions/test_true_slopes.py
      name: test_the_best_constant_is_where_the_expected_slope_is_zero
      is_property: false
    - file: tests/distributions/test_true_slopes.py
      name: test_the_risk_is_finite_iff_the_moments_are
      is_property: false
    algorithm: []
  thm-variance:
    title: No loss singles out the variance
    setting: Let $\ell(\theta, y)$ be any real-valued loss, with $y$ real and $\theta$ in any set of predictions.
    parts:
    - book: If $\theta$ minimizes the risk under each of two finite distributions, then it minimizes the
        risk under every mixture of them.
      machine:
      - file: reference_impl/proofs/theorems/variance.py
        function: mixtures
        scope: for every sample
        facts: []
        statements:
        - given:
          - w \text{ weighs } n \text{ points},\qquad \sum\nolimits_{i = 1}^{n} w_{i} = 1,\qquad v \text{
            weighs } n \text{ points},\qquad \sum\nolimits_{i = 1}^{n} v_{i} = 1,\qquad 0 \le λ \le 1,\qquad
            θ \in \operatorname{argmin}_{t} \operatorname{avg}_{w}[ℓ(t, y_{i})],\qquad θ \in \operatorname{argmin}_{t}
            \operatorname{avg}_{v}[ℓ(t, y_{i})]
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{avg}_{(λ \, w_{i} + (1 - λ) \, v_{i})_i}[ℓ(t,
            y_{i})]
    - book: Hence there is no loss for which, under every finite distribution, the variance is the only
        minimizer of the risk.
      machine:
      - file: reference_impl/proofs/theorems/variance.py
        function: no_loss_for_the_variance
        scope: ''
        facts: []
        statements:
        - given:
          - y_{1} = 0,\qquad y_{2} = 2,\qquad \operatorname{number}(θ) = 0
          claim:
          - \exists w \colon w \text{ weighs } 2 \text{ points} \mathrel{\text{and}} \sum\nolimits_{i
            = 1}^{2} w_{i} = 1 \mathrel{\text{and}} \text{not } \text{(}\forall θ \colon θ \in \operatorname{argmin}_{t}
            \operatorname{avg}_{w, i \le 2}[ℓ(t, y_{i})]\qquad \iff \operatorname{number}(θ) = \operatorname{Var}_{w,
            i \le 2}(y_{i})\text{)}
    also_proved: []
    tests:
    - file: tests/theorems/test_variance.py
      name: test_a_minimizer_shared_by_two_distributions_minimizes_their_mixture
      is_property: true
    - file: tests/theorems/test_variance.py
      name: test_two_distributions_share_a_variance_that_their_mixture_lacks
      is_property: false
    - file: tests/theorems/test_variance.py
      name: test_two_moments_predicted_together_give_the_variance
      is_property: true
    algorithm: []
  thm-weighting:
    title: A weighted loss asks for the statistic of the reweighted distribution
    setting: Let $v \ge 0$ be measurable, with $0 < \operatorname{E} v(Y) < \infty$. The *reweighted distribution*,
      or that under the weights $v$, has $\operatorname{P}_v(Y \in A) = {\operatorname{E}[v(Y)\, \mathbf{1}\{Y
      \in A\}] / \operatorname{E} v(Y)}$.
    parts:
    - book: For any measurable loss $\ell \ge 0$, the best constants under the loss $v(y)\, \ell(\theta,
        y)$ are exactly those of $\ell$ under the reweighted distribution.
      machine:
      - file: reference_impl/proofs/theorems/weighting.py
        function: same_as_reweighting
        scope: for every distribution
        facts: []
        statements:
        - given:
          - v(Y) \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert v(Y) \right\rvert] < \infty,\qquad
            \operatorname{E}[v(Y)] > 0
          claim:
          - θ \in \operatorname{argmin}_{t \in I} \operatorname{E}[v(Y) \, ℓ(t, Y)]\qquad \iff θ \in \operatorname{argmin}_{t
            \in I \mathrel{\text{and}} \operatorname{E}[\left\lvert v(Y) \, ℓ(t, Y) \right\rvert] < \infty}
            \frac{\operatorname{E}[v(Y) \, ℓ(t, Y)]}{\operatorname{E}[v(Y)]}
        note: The reweighted expectation is written by its formula. That it comes from a distribution
          is not used, and is proved only for samples.
    - book: If $\operatorname{E} [v(Y)\, Y^2] < \infty$, the only best constant under $v(y)\,(\theta -
        y)^2$ is $\operatorname{E} [v(Y)\, Y] / \operatorname{E} v(Y)$.
      machine:
      - file: reference_impl/proofs/theorems/weighting.py
        function: square_loss
        scope: for every distribution
        facts: []
        statements:
        - given:
          - v(Y) \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert v(Y) \right\rvert] < \infty,\qquad
            \operatorname{E}[v(Y)] > 0,\qquad \operatorname{E}[\left\lvert v(Y) \, {Y}^{2} \right\rvert]
            < \infty
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[v(Y) \, {(t - Y)}^{2}]\qquad \iff θ = \frac{\operatorname{E}[v(Y)
            \, Y]}{\operatorname{E}[v(Y)]}
    - book: 'If $\operatorname{E} [v(Y)\, \lvert Y \rvert] < \infty$, the best constants under $v(y)\,
        \lvert \theta - y \rvert$ are the medians under the weights $v$: the $\theta$ with $$ \operatorname{P}_v(Y
        < \theta) \le \tfrac12 \qquad \text{and} \qquad \operatorname{P}_v(Y > \theta) \le \tfrac12. \label{eq-reweighted-median}
        $$'
      machine:
      - file: reference_impl/proofs/theorems/weighting.py
        function: absolute_loss
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - v(Y) \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert v(Y) \right\rvert] < \infty,\qquad
            \operatorname{E}[v(Y)] > 0,\qquad \operatorname{E}[\left\lvert v(Y) \, Y \right\rvert] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t} \operatorname{E}[v(Y) \, \left\lvert t - Y \right\rvert]\qquad
            \iff \operatorname{E}[v(Y) \, \mathbf{1}\{Y < θ\}] \le \frac{\operatorname{E}[v(Y)]}{2} \mathrel{\text{and}}
            \operatorname{E}[v(Y) \, \mathbf{1}\{Y > θ\}] \le \frac{\operatorname{E}[v(Y)]}{2}
    - book: 'For positive outcomes and predictions: $\lvert \theta - y \rvert / y$ asks for the medians
        under the weights $1/y$, if $\operatorname{E} [1/Y] < \infty$. $((\theta - y) / y)^2$ asks for
        $\operatorname{E} [1/Y] / \operatorname{E} [1/Y^2]$, if $\operatorname{E} [1/Y^2] < \infty$. $\lvert
        \theta - y \rvert / \theta$ asks for the medians under the weights $y$, if $\operatorname{E} Y
        < \infty$.'
      machine:
      - file: reference_impl/proofs/theorems/weighting.py
        function: relative_errors
        scope: for every distribution
        facts:
        - continuity of measure
        statements:
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert \frac{1}{Y} \right\rvert\right]
            < \infty
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert t - Y \right\rvert}{\left\lvert
            Y \right\rvert}\right]\qquad \iff θ > 0 \mathrel{\text{and}} \operatorname{E}\left[\frac{1}{Y}
            \, \mathbf{1}\{Y < θ\}\right] \le \frac{\operatorname{E}\left[\frac{1}{Y}\right]}{2} \mathrel{\text{and}}
            \operatorname{E}\left[\frac{1}{Y} \, \mathbf{1}\{Y > θ\}\right] \le \frac{\operatorname{E}\left[\frac{1}{Y}\right]}{2}
          name: Percentage loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}\left[\left\lvert \frac{1}{{Y}^{2}} \right\rvert\right]
            < \infty
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[{\left(\frac{t - Y}{Y}\right)}^{2}\right]\qquad
            \iff θ = \frac{\operatorname{E}\left[\frac{1}{Y}\right]}{\operatorname{E}\left[\frac{1}{{Y}^{2}}\right]}
          name: Squared percentage loss
        - given:
          - Y > 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert Y \right\rvert] < \infty
          claim:
          - θ \in \operatorname{argmin}_{t > 0} \operatorname{E}\left[\frac{\left\lvert t - Y \right\rvert}{t}\right]\qquad
            \iff θ > 0 \mathrel{\text{and}} \operatorname{E}[Y \, \mathbf{1}\{Y < θ\}] \le \frac{\operatorname{E}[Y]}{2}
            \mathrel{\text{and}} \operatorname{E}[Y \, \mathbf{1}\{Y > θ\}] \le \frac{\operatorname{E}[Y]}{2}
          name: The error as a share of the prediction
    also_proved:
    - file: reference_impl/proofs/theorems/weighting.py
      function: reweighted_sample
      scope: for every sample
      facts: []
      statements:
      - given:
        - w \text{ weighs } n \text{ points},\qquad v(y_{i}) \ge 0\text{ at each point},\qquad \operatorname{avg}_{w}[\left\lvert
          v(y_{i}) \right\rvert] < \infty,\qquad \operatorname{avg}_{w}[v(y_{i})] > 0
        claim:
        - \operatorname{avg}_{(w_{i} \, v(y_{i}))_i}[ℓ(θ, y_{i})] = \frac{\operatorname{avg}_{w}[v(y_{i})
          \, ℓ(θ, y_{i})]}{\operatorname{avg}_{w}[v(y_{i})]}
    tests:
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_the_minimizers_of_the_reweighted_data_are_best_under_the_weighted_loss
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_a_weighted_square_loss_asks_for_a_ratio_of_means
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_a_weighted_absolute_loss_asks_for_the_weighted_medians
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_a_relative_error_asks_for_weighted_medians
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_the_squared_percentage_error_asks_for_a_ratio_of_reciprocal_moments
      is_property: true
    - file: tests/theorems/test_weights_and_intercepts.py
      name: test_worked_relative_errors
      is_property: false
    algorithm: []
facts:
  the intermediate value theorem:
    textbook: J. Lebl, Basic Analysis I, §3.3
    statements:
    - given:
      - a \le b,\qquad a \in A,\qquad \text{not } \text{(}b \in A\text{)}
      claim:
      - \exists c \colon a \le c \le b \mathrel{\text{and}} \text{(}\forall h \colon h > 0\qquad \implies
        \text{(}\exists u \colon \exists v \colon a \le u \le b \mathrel{\text{and}} \left\lvert u - c
        \right\rvert \le h \mathrel{\text{and}} a \le v \le b \mathrel{\text{and}} \left\lvert v - c \right\rvert
        \le h \mathrel{\text{and}} u \in A \mathrel{\text{and}} \text{not } \text{(}v \in A\text{)}\text{)}\text{)}
  continuity of measure:
    textbook: D. H. Fremlin, Measure Theory, 112C and 234I
    statements:
    - given:
      - \operatorname{E}[\left\lvert Z(ω) \right\rvert] < \infty,\qquad ε > 0,\qquad \text{(}B(h, ω) \text{
        for all small } h > 0\text{)}\text{ a.s.}
      claim:
      - \operatorname{E}[\left\lvert Z(ω) \right\rvert \, \mathbf{1}\{\text{not } B(h, ω)\}] \le ε \text{
        for all small } h > 0
  conditional laws:
    textbook: K. Kuttler, Topics in Analysis, Theorem 31.2.3
    statements:
    - given:
      - \operatorname{E}[\left\lvert G(X, ω) \right\rvert] < \infty
      claim:
      - \operatorname{E}[\left\lvert G(X, ω) \right\rvert \mid X] < \infty\text{ a.s.},\qquad \operatorname{E}[\left\lvert
        \operatorname{E}[G(X, ω) \mid X] \right\rvert] < \infty,\qquad \operatorname{E}[G(X, ω)] = \operatorname{E}[\operatorname{E}[G(X,
        ω) \mid X]]
    - given:
      - G(X, ω) \ge 0\text{ a.s.},\qquad \operatorname{E}[\left\lvert G(X, ω) \right\rvert \mid X] < \infty\text{
        a.s.},\qquad \operatorname{E}[\left\lvert \operatorname{E}[G(X, ω) \mid X] \right\rvert] < \infty
      claim:
      - \operatorname{E}[\left\lvert G(X, ω) \right\rvert] < \infty
  measurable choice:
    textbook: D. H. Fremlin, Measure Theory, 423N and 433H
    statements:
    - given:
      - \text{(}\exists θ \colon B(θ, X)\text{)}\text{ a.s.}
      claim:
      - \exists f \colon B(f(X), X)\text{ a.s.}
  the tangents of log and exp:
    textbook: J. Lebl, Basic Analysis I, §5.4
    statements:
    - given:
      - a > 0,\qquad b > 0,\qquad a \ne b
      claim:
      - b \, (\operatorname{log}(a) - \operatorname{log}(b)) < a - b
    - given:
      - a > 0,\qquad b > 0
      claim:
      - \operatorname{log}(a \, b) = \operatorname{log}(a) + \operatorname{log}(b)
    - given: []
      claim:
      - \operatorname{exp}(c) > 0
    - given: []
      claim:
      - \operatorname{log}(\operatorname{exp}(c)) = c
code:
  reference_impl/_data/alerts.py: 9d3bd6b211ccee1b
  reference_impl/_data/codebook.py: f635848a16a13c6b
  reference_impl/_data/codes.py: 37fc53501a863156
  reference_impl/_data/columns.py: c33296e4db3bd5f4
  reference_impl/_data/inputs.py: 93c6d7f926d8eeb8
  reference_impl/_data/labels.py: a2433280ff17d1ab
  reference_impl/_data/tables.py: be60064a04791924
  reference_impl/_formulas/algebra.py: 6e5822d0a46a3651
  reference_impl/_formulas/recording.py: 0983469946d0f24e
  reference_impl/_formulas/slopes.py: 8df4c75e2d66f2e4
  reference_impl/_formulas/synonyms.py: 10be5b09ba5b87a4
  reference_impl/_formulas/terms.py: 655bf652d8447bb7
  reference_impl/_loss/__init__.py: 681f5ad401a87452
  reference_impl/_loss/cost_tables.py: 217f862a28442a0e
  reference_impl/_loss/digits.py: aec891dcf24c37e7
  reference_impl/_loss/domains.py: 2debc0fa229721c0
  reference_impl/_loss/label_loss.py: ef87abfa5054023a
  reference_impl/_loss/loss.py: 3b72d97b6ce9629a
  reference_impl/_loss/signatures.py: 53b6284b41fc221c
  reference_impl/_loss/words.py: 4bf44eaf6d7afb78
  reference_impl/_numbers/arithmetic.py: aa31a0b6fb433894
  reference_impl/_numbers/bounds.py: 85493e17b6525915
  reference_impl/_numbers/curves.py: 41e8a9c2481a1dde
  reference_impl/_numbers/estimates.py: c32327b1a2a16590
  reference_impl/_numbers/interval.py: cf0432e8c96d8928
  reference_impl/_numbers/range_errors.py: 83aae4dbf01da425
  reference_impl/_numbers/rationals.py: 0362864dea011035
  reference_impl/_numbers/scalars.py: 366693536ebb87b2
  reference_impl/_numbers/sets.py: 8b52272d7d8b0cf0
  reference_impl/_numbers/typed.py: c2ac59685f50f14d
  reference_impl/losses/__init__.py: 8138f7331babc68d
  reference_impl/losses/absolute.py: 5e8d821b52c6749f
  reference_impl/losses/costs.py: 1b336d15808da439
  reference_impl/losses/expectile.py: 8858c28083c910e1
  reference_impl/losses/exponential.py: 9ad42aeed7ddf18a
  reference_impl/losses/fractional.py: 11df8935ee1e3f6e
  reference_impl/losses/gamma.py: 2980173bdf01a4ff
  reference_impl/losses/hinge.py: cc6b04c5a9e05b00
  reference_impl/losses/huber.py: 0a9984bd26acb507
  reference_impl/losses/log_loss.py: 230b1ffefef9439e
  reference_impl/losses/logistic.py: c8284ab26a8725b4
  reference_impl/losses/percentage.py: 8f71a548405fce1f
  reference_impl/losses/poisson.py: a5eab57096650fb8
  reference_impl/losses/square.py: d1ef8f2645ef2e13
  reference_impl/losses/tilted.py: 47a493d24a7205c5
  reference_impl/losses/zero_one.py: d1186ad2fe4bd814
  reference_impl/proofs/algorithms/conditional.py: 601b61f4ba351ff3
  reference_impl/proofs/algorithms/expectile.py: 92b7de3f03a05cd8
  reference_impl/proofs/algorithms/fractional_middle.py: 61ad062acb586af6
  reference_impl/proofs/algorithms/mean.py: dbe06ebdc58366b0
  reference_impl/proofs/algorithms/mode.py: 5f74bbac15325e1d
  reference_impl/proofs/algorithms/quantiles.py: bed2eb22fac9849b
  reference_impl/proofs/core/__init__.py: 33d7f3f6617738e2
  reference_impl/proofs/core/analysis.py: 8ecab450dba6b4f4
  reference_impl/proofs/core/arithmetic.py: 2ac0c08e52f149c8
  reference_impl/proofs/core/language.py: 833ae4e84f9eb02c
  reference_impl/proofs/core/rules.py: 4ba7875d3478dee3
  reference_impl/proofs/examples.py: f1a1a82f4854911b
  reference_impl/proofs/lemmas/bregman.py: 434f2055bfa00cee
  reference_impl/proofs/lemmas/calculus.py: c2089ec96f627ef6
  reference_impl/proofs/lemmas/conditioning.py: 74c5f16165437558
  reference_impl/proofs/lemmas/convex.py: a98bfcadeef07f56
  reference_impl/proofs/lemmas/derivatives.py: d28cff4e9fa10b86
  reference_impl/proofs/lemmas/differentiable.py: ac040072be1e36d9
  reference_impl/proofs/lemmas/existence.py: 3bac0be1d4419888
  reference_impl/proofs/lemmas/expectations.py: 62e2fcbb25bd5c94
  reference_impl/proofs/lemmas/exponentials.py: 4521f06f99de1e31
  reference_impl/proofs/lemmas/grids.py: 3fa179cdd10f3107
  reference_impl/proofs/lemmas/labels.py: 4a3ca52f4ccda415
  reference_impl/proofs/lemmas/logarithms.py: 4ab1cc5ad245a1d6
  reference_impl/proofs/lemmas/logic.py: 4913c36401ef8804
  reference_impl/proofs/lemmas/loops.py: c4339f6d50108c76
  reference_impl/proofs/lemmas/lowest.py: e8706a4f757ba082
  reference_impl/proofs/lemmas/margins.py: 79a530298e6249b7
  reference_impl/proofs/lemmas/means.py: 1e171b7a4d0f2880
  reference_impl/proofs/lemmas/quantiles.py: c7ea86d41c49419c
  reference_impl/proofs/lemmas/ranks.py: '8645662555122557'
  reference_impl/proofs/lemmas/rewriting.py: 99f6ecaa37d5a88a
  reference_impl/proofs/lemmas/samples.py: 4c62a0b19aaa551a
  reference_impl/proofs/lemmas/scans.py: b18a398dac777632
  reference_impl/proofs/lemmas/setting.py: 18ccc5d5bf37ee77
  reference_impl/proofs/lemmas/slopes.py: 5ca49efbbc231052
  reference_impl/proofs/lemmas/sums.py: a2d0f4c942ce0876
  reference_impl/proofs/lemmas/vectors.py: f5bc8cd1fca85ee3
  reference_impl/proofs/losses/__init__.py: a6ff6605ebd7ab97
  reference_impl/proofs/losses/absolute.py: 8f0b8e18b86efd4c
  reference_impl/proofs/losses/expectile.py: 47ea3b2c802b258a
  reference_impl/proofs/losses/exponential.py: 00f7c2479ec5f610
  reference_impl/proofs/losses/fractional.py: b6ec8d3bec2df82a
  reference_impl/proofs/losses/gamma.py: c05671e1854d6c33
  reference_impl/proofs/losses/hinge.py: 8026fe6191101f53
  reference_impl/proofs/losses/huber.py: 77b10cc16a61eadb
  reference_impl/proofs/losses/log_loss.py: 50f97b529e9fee58
  reference_impl/proofs/losses/logistic.py: 912bd90098dba0d0
  reference_impl/proofs/losses/percentage.py: 4540d5de65cbf993
  reference_impl/proofs/losses/poisson.py: 56eb3e8fa2fccfc9
  reference_impl/proofs/losses/square.py: 85dd5a09a474bb34
  reference_impl/proofs/losses/tilted.py: a7d489b87f627c74
  reference_impl/proofs/notation.py: 5d3041e2f5adb1eb
  reference_impl/proofs/programs/calls.py: 7e41a7538ded161e
  reference_impl/proofs/programs/contracts.py: 63744537593cef9e
  reference_impl/proofs/programs/reader.py: 7ff486dcc6b6317a
  reference_impl/proofs/programs/values.py: aee0badb6deb7b2b
  reference_impl/proofs/proof.py: 2de3126d217ee914
  reference_impl/proofs/shortcuts.py: 6bfb23952ab546b4
  reference_impl/proofs/statement.py: c57ec9e2c4931b06
  reference_impl/proofs/symbols.py: 4dd6da9967ed68c1
  reference_impl/proofs/theorems/bias_variance.py: fcb1dc7c802c7e87
  reference_impl/proofs/theorems/bregman.py: a867f7fd5efc1fea
  reference_impl/proofs/theorems/bregman_instances.py: 2e5c5ecefdb13127
  reference_impl/proofs/theorems/calibration.py: 326f1e98e03bd9ec
  reference_impl/proofs/theorems/conditional.py: 38f8e8400b2973eb
  reference_impl/proofs/theorems/conditional_mean.py: d28aabd7052a7e5b
  reference_impl/proofs/theorems/conditional_vectors.py: a1fab62358e5f35a
  reference_impl/proofs/theorems/convexity.py: d9219e8df843ab99
  reference_impl/proofs/theorems/costs.py: e5bcd22ba10ad27e
  reference_impl/proofs/theorems/crps.py: 7a8bf6595fdcae32
  reference_impl/proofs/theorems/decomposition.py: 0d950e7949b1c8be
  reference_impl/proofs/theorems/draws.py: c899ec24cfcc9daf
  reference_impl/proofs/theorems/excess_risk.py: bee62609dd6a758d
  reference_impl/proofs/theorems/existence.py: c4e50a0ee8d9d8b4
  reference_impl/proofs/theorems/intercept.py: ccc5dd0f22bed41e
  reference_impl/proofs/theorems/interval_score.py: fad5940e1845f0bf
  reference_impl/proofs/theorems/isotonic.py: b3fbce52b3725bb6
  reference_impl/proofs/theorems/likelihood.py: 0c4d8b8c48476e06
  reference_impl/proofs/theorems/mode.py: 095c207d856bdf50
  reference_impl/proofs/theorems/murphy.py: 894da858642fb0a0
  reference_impl/proofs/theorems/optimality.py: 2404d9608255f52b
  reference_impl/proofs/theorems/outliers.py: 97d60114604b80ae
  reference_impl/proofs/theorems/pairs.py: d97be300c1568959
  reference_impl/proofs/theorems/probabilities.py: 73147661ec0c8887
  reference_impl/proofs/theorems/pseudo_residuals.py: cea181b58ea1725b
  reference_impl/proofs/theorems/quantile_losses.py: 69227068fbf06076
  reference_impl/proofs/theorems/residual_variance.py: 7f9c8e6a5de5436c
  reference_impl/proofs/theorems/savage.py: 91ffeeb001adf112
  reference_impl/proofs/theorems/transformed.py: e1032167016e7fd8
  reference_impl/proofs/theorems/true_risk.py: 06b0beb151ab7ff9
  reference_impl/proofs/theorems/true_slopes.py: ff7e30b803ef11ec
  reference_impl/proofs/theorems/variance.py: e19091feb1e20149
  reference_impl/proofs/theorems/weighting.py: f87bc6328717fd79
  reference_impl/textbook.py: 67b4fff7cd9b20be
